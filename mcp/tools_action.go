package mcp

import (
	"cmp"
	"context"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"layoutdelta/bridge/wire"
)

const (
	usualWait   = 5000
	longestWait = 30000
	longestText = 100_000
	farthest    = 1e6
)

type openPageArgs struct {
	URL string `json:"url"`
	inSession
}

// pageAddress reads a web address, or the path of a file as a file: address. The hub decides whether
// the file is the project's.
func (s *Server) pageAddress(text string) (string, error) {
	text = strings.TrimSpace(text)
	if strings.HasPrefix(text, "file:") {
		return text, nil
	}
	name, _, _ := strings.Cut(strings.ReplaceAll(text, "?", "#"), "#")
	rest := text[len(name):]
	path := name
	if !filepath.IsAbs(name) {
		path = filepath.Join(s.hub.Agent().Project, name)
	}
	// "about.html" is far more likely a file that is missing than a host.
	isPage := strings.HasSuffix(name, ".html") && !strings.ContainsAny(name, ":/")
	if _, err := os.Stat(path); err != nil && !isPage && !filepath.IsAbs(name) && !strings.HasPrefix(name, ".") {
		return s.WebAddress(text)
	}
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String() + rest, nil
}

func (s *Server) pageOpen(ctx context.Context, args openPageArgs, out *report) error {
	address, err := s.pageAddress(args.URL)
	if err != nil {
		return err
	}
	open := wire.Action{Verb: wire.OpenPage, Text: address}
	return s.act(ctx, wire.ActionQuery{Session: args.Session, Action: open, Observe: true, Desktop: s.Window().Desktop}, out)
}

func (s *Server) pageReload(ctx context.Context, args inSession, out *report) error {
	return s.act(ctx, wire.ActionQuery{Session: args.Session, Action: wire.Action{Verb: wire.ReloadPage}, Observe: true}, out)
}

type actionArgs struct {
	Action   string  `json:"action" enum:"click,hover,type,scroll,keydown,select,drag,resize,wait"`
	Selector string  `json:"selector,omitempty"`
	Text     *string `json:"text,omitempty"`
	Key      string  `json:"key,omitempty"`
	Dx       float64 `json:"dx,omitempty"`
	Dy       float64 `json:"dy,omitempty"`
	Width    int     `json:"width,omitempty"`
	Height   int     `json:"height,omitempty"`
	Ms       *int    `json:"ms,omitempty"`
	Observe  *bool   `json:"observe,omitempty"`
	Accept   bool    `json:"accept,omitempty"`
	inSession
}

// action checks the arguments against the verb.
func (args actionArgs) action() (wire.Action, error) {
	a := wire.Action{
		Verb: wire.Verb(args.Action), Selector: strings.TrimSpace(args.Selector), Text: or(args.Text, ""), Key: args.Key,
		Dx: args.Dx, Dy: args.Dy, Width: args.Width, Height: args.Height, Ms: or(args.Ms, 0), Accept: args.Accept,
	}
	moves, lacks := a.Dx != 0 || a.Dy != 0, ""
	switch verb := a.Verb; {
	case len(a.Text) > longestText:
		return a, wire.Fail(wire.TooLarge, "type less", "text is over %d bytes long", longestText)
	case max(a.Dx, -a.Dx, a.Dy, -a.Dy) > farthest:
		return a, badArgument("dx and dy must be within %.0f", farthest)
	case a.Ms < 0 || a.Ms > longestWait:
		return a, badArgument("ms is %d, but must be from 0 to %d", a.Ms, longestWait)
	case a.Key != "" && verb != wire.Keydown && verb != wire.TypeText:
		return a, badArgument("key goes with keydown and type")
	case verb == wire.ResizeView:
		return a, checkView(a.Width, a.Height)
	case verb == wire.Pause && args.Ms == nil && cmp.Or(a.Selector, a.Text) != "":
		a.Ms = usualWait
	case a.Selector == "" && (verb == wire.Click || verb == wire.Hover || verb == wire.Choose || verb == wire.Drag):
		lacks = "selector"
	case args.Text == nil && (verb == wire.TypeText || verb == wire.Choose):
		lacks = "text"
	case a.Key == "" && verb == wire.Keydown:
		lacks = "key"
	case !moves && (verb == wire.Drag || (verb == wire.Scroll && a.Selector == "")):
		lacks = "dx or dy"
	}
	if lacks != "" {
		return a, badArgument("%s needs %s", a.Verb, lacks)
	}
	return a, nil
}

func (s *Server) pageAction(ctx context.Context, args actionArgs, out *report) error {
	action, err := args.action()
	if err != nil {
		return err
	}
	return s.act(ctx, wire.ActionQuery{Session: args.Session, Action: action, Observe: or(args.Observe, true)}, out)
}

func (s *Server) act(ctx context.Context, query wire.ActionQuery, out *report) error {
	acted, err := wire.DoAction.Call(ctx, s.hub.AtMostOnce(), query)
	if err != nil {
		return err
	}
	writeActed(out, query.Action, acted.Result)
	s.nameSession(out, acted.Session.ID)
	return nil
}
