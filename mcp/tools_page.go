package mcp

import (
	"cmp"
	"context"
	"strings"

	"layoutdelta/bridge/wire"
)

const pageGroup = "page"

func pageTools() []tool {
	return []tool{
		define(tool{name: "session_create", group: pageGroup, description: "Start an isolated Chromium session."}, (*Server).sessionCreate),
		define(tool{name: "session_attach", group: pageGroup, description: "Make sessions of the pages behind a loopback CDP endpoint."}, (*Server).sessionAttach),
		define(tool{name: "session_list", group: pageGroup, readOnly: true, description: "The tabs, pages and devices you can use."}, (*Server).sessionList),
		define(tool{name: "session_close", group: pageGroup, description: "End a session. What the user opened stays open."}, (*Server).sessionClose),
		define(tool{name: "page_open", group: pageGroup, description: "Open a URL or project file, by default in an isolated session. Reports the load's faults."}, (*Server).pageOpen),
		define(tool{name: "page_reload", group: pageGroup, description: "Reload, and report the load's faults."}, (*Server).pageReload),
		define(tool{name: "page_map", group: pageGroup, readOnly: true, description: "Controls and text in view, with refs (e57) to use as any selector."}, (*Server).pageMap),
		define(tool{name: "element_search", group: pageGroup, readOnly: true, description: `Search the whole page, as in "button save". With relation, query is a selector.`}, (*Server).elementSearch),
		define(tool{name: "element_inspect", group: pageGroup, readOnly: true, description: "An element's box, why it is hidden, stacking, styles, rules and source."}, (*Server).elementInspect),
		define(tool{name: "page_action", group: pageGroup, description: "Act with real input; reports what changed. type replaces the text, then presses key. wait takes selector, text or ms. accept confirms a dialog."}, (*Server).pageAction),
		define(tool{name: "page_screenshot", group: pageGroup, readOnly: true, description: "Picture the viewport or an element."}, (*Server).pageScreenshot),
		define(tool{name: "page_evaluate", group: pageGroup, description: "Evaluate JavaScript; not in the user's tabs."}, (*Server).pageEvaluate),
	}
}

type mapArgs struct {
	Scope    string `json:"scope,omitempty" enum:"viewport,page"`
	Selector string `json:"selector,omitempty"`
	Offset   int    `json:"offset,omitempty"`
	inSession
}

func (s *Server) pageMap(ctx context.Context, args mapArgs, out *report) error {
	if args.Offset < 0 {
		return badArgument("offset is %d, but cannot be negative", args.Offset)
	}
	query := wire.MapQuery{Session: args.Session, Whole: args.Scope == "page", Selector: strings.TrimSpace(args.Selector), Offset: args.Offset}
	m, err := wire.MapPage.Call(ctx, s.hub, query)
	if err != nil {
		return err
	}
	writeMap(out, query, m.Result)
	s.nameSession(out, m.Session.ID)
	return nil
}

type searchArgs struct {
	Query    string `json:"query"`
	Mode     string `json:"mode,omitempty" enum:"semantic,selector,text,relation"`
	Relation string `json:"relation,omitempty" enum:"parent,children,siblings,above,below,left,right,near"`
	inSession
}

func (s *Server) elementSearch(ctx context.Context, args searchArgs, out *report) error {
	const longest = 1000
	query := wire.SearchQuery{Session: args.Session, Query: strings.TrimSpace(args.Query), Mode: wire.SearchMode(args.Mode), Relation: args.Relation}
	if query.Mode = cmp.Or(query.Mode, wire.Semantic); args.Mode == "" && args.Relation != "" {
		query.Mode = wire.ByRelation
	}
	if (query.Mode == wire.ByRelation) != (query.Relation != "") {
		return badArgument("mode relation and the argument relation go together")
	} else if len(query.Query) > longest {
		return badArgument("query is over %d bytes long", longest)
	}
	found, err := wire.SearchPage.Call(ctx, s.hub, query)
	if err != nil {
		return err
	}
	writeMatches(out, query, found.Result)
	s.nameSession(out, found.Session.ID)
	return nil
}

type inspectArgs struct {
	Selector string   `json:"selector"`
	Styles   []string `json:"styles,omitempty"`
	inSession
}

func (s *Server) elementInspect(ctx context.Context, args inspectArgs, out *report) error {
	const most = 40
	if len(args.Styles) > most {
		return badArgument("styles names %d properties, and %d is the limit", len(args.Styles), most)
	}
	found, err := wire.InspectElement.Call(ctx, s.hub, wire.InspectQuery{Session: args.Session, Selector: strings.TrimSpace(args.Selector), Styles: args.Styles})
	if err != nil {
		return err
	}
	writeInspection(out, found.Result)
	s.nameSession(out, found.Session.ID)
	return nil
}

type shotArgs struct {
	Selector string `json:"selector,omitempty"`
	inSession
}

func (s *Server) pageScreenshot(ctx context.Context, args shotArgs, out *report) error {
	shot, err := wire.ShootPage.Call(ctx, s.hub, wire.ShotQuery{Session: args.Session, Selector: strings.TrimSpace(args.Selector)})
	if err != nil {
		return err
	}
	out.image = &shot.Result
	if out.say("Pictured %s.", boxText(shot.Result.Box)); shot.Result.Path != "" {
		out.say("Screenshot: %s", shot.Result.Path)
	}
	s.nameSession(out, shot.Session.ID)
	return nil
}

type evaluateArgs struct {
	Expression string `json:"expression"`
	inSession
}

func (s *Server) pageEvaluate(ctx context.Context, args evaluateArgs, out *report) error {
	value, err := wire.EvaluateIn.Call(ctx, s.hub.AtMostOnce(), wire.ScriptQuery{Session: args.Session, Expression: args.Expression})
	if wire.Is(err, wire.ScriptThrew) {
		out.fail(wire.ScriptThrew, "the expression did not give a value")
		out.data("%s", quote(wire.AsError(err).Message, 600))
		return nil
	} else if err != nil {
		return err
	}
	text := value.Result.Text
	if room := budget - 600; len(text) > room {
		out.say("The value is cut to its first %d bytes: ask for less.", room)
		text = strings.ToValidUTF8(text[:room], "")
	}
	out.data("%s", wire.Redact(text))
	s.nameSession(out, value.Session.ID)
	return nil
}
