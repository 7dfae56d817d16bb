package mcp

import (
	"context"
	"strings"

	"layoutdelta/bridge/wire"
)

func layoutTools() []tool {
	return []tool{
		define(tool{
			name: "selected_element", group: chat, readOnly: true,
			description: "The element the user has selected now, as in a note.",
		}, (*Server).selectedElement),
		define(tool{
			name: "layout_snapshot", group: chat, readOnly: true,
			description: "The page's layout tree, with refs, boxes and anchors.",
		}, (*Server).layoutSnapshot),
		define(tool{
			name: "layout_diff", group: chat, readOnly: true,
			description: "What moved, resized, came or went since the last layout_snapshot or note, across reloads.",
		}, (*Server).layoutDiff),
	}
}

func (s *Server) selectedElement(ctx context.Context, args inSession, out *report) error {
	selection, err := wire.Selected.Call(ctx, s.hub, wire.SessionQuery(args))
	if err != nil {
		return err
	}
	out.say("Selected: %s. Units: %s", plural(len(selection.Pick.Targets), "element"), unitText(selection.Pick))
	writePick(out, selection.Pick)
	s.nameSession(out, selection.Session.ID)
	return nil
}

type snapshotArgs struct {
	MaxDepth *int   `json:"maxDepth,omitempty" range:"0,100" jsonschema:"default 8"`
	Selector string `json:"selector,omitempty" jsonschema:"CSS, or a ref such as e57"`
	inSession
}

func (s *Server) layoutSnapshot(ctx context.Context, args snapshotArgs, out *report) error {
	query := wire.SnapshotQuery{Session: args.Session, Selector: strings.TrimSpace(args.Selector), MaxDepth: or(args.MaxDepth, 8)}
	snapshot, err := wire.TakeSnapshot.Call(ctx, s.hub, query)
	if err != nil {
		return err
	}
	writeTree(out, snapshot.Tree)
	s.nameSession(out, snapshot.Session.ID)
	return nil
}

func (s *Server) layoutDiff(ctx context.Context, args inSession, out *report) error {
	diff, err := wire.DiffLayout.Call(ctx, s.hub, wire.SessionQuery(args))
	if err != nil {
		return err
	}
	writeDiff(out, diff)
	s.nameSession(out, diff.Session.ID)
	return nil
}

func writeDiff(out *report, diff wire.Diff) {
	if diff.Reason != "" {
		out.say("not measured: %s. Call layout_snapshot to start anew.", reasons[diff.Reason])
		return
	}
	out.say("%s among %s.", plural(len(diff.Effects), "change"), plural(diff.Compared, "node"))
	if shown := writeEffects(out, diff.Effects); shown < len(diff.Effects) {
		out.say("%d more were left out: narrow layout_snapshot with a selector.", len(diff.Effects)-shown)
	} else if diff.Partial {
		out.say("The page has more nodes: to watch another part, call layout_snapshot with its selector.")
	}
}
