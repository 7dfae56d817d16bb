package mcp

import (
	"cmp"
	"context"

	"layoutdelta/bridge/wire"
)

// largestView is the longest side of a viewport.
const largestView = 8000

type createArgs struct {
	URL      string `json:"url,omitempty"`
	Width    int    `json:"width,omitempty"`
	Height   int    `json:"height,omitempty"`
	Headless *bool  `json:"headless,omitempty"`
}

func checkView(width, height int) error {
	if min(width, height) < 1 || max(width, height) > largestView {
		return badArgument("width and height must both be from 1 to %d", largestView)
	}
	return nil
}

func (s *Server) sessionCreate(ctx context.Context, args createArgs, out *report) (err error) {
	query := wire.LaunchQuery{
		Width: cmp.Or(args.Width, wire.UsualWidth), Height: cmp.Or(args.Height, wire.UsualHeight),
		Headless: or(args.Headless, true), Desktop: s.Window().Desktop,
	}
	open := wire.Action{Verb: wire.OpenPage}
	if err = checkView(query.Width, query.Height); err == nil && args.URL != "" {
		open.Text, err = s.pageAddress(args.URL)
	}
	if err != nil {
		return err
	}
	made, err := wire.LaunchSession.Call(ctx, s.hub.AtMostOnce(), query)
	if err != nil {
		return err
	}
	if args.URL == "" {
		out.say("Started an isolated browser, %dx%d. Call page_open.", query.Width, query.Height)
	} else if err = s.act(ctx, wire.ActionQuery{Session: made.ID, Action: open, Observe: true}, out); err != nil {
		// The agent has not heard of the session, so nobody would close it.
		_, _ = wire.CloseSession.Call(context.WithoutCancel(ctx), s.hub, wire.SessionQuery{Session: made.ID})
		return err
	}
	s.nameSession(out, made.ID)
	return nil
}

type attachArgs struct {
	Endpoint string `json:"endpoint"`
}

func (s *Server) sessionAttach(ctx context.Context, args attachArgs, out *report) error {
	list, err := wire.AttachTo.Call(ctx, s.hub, wire.Address{URL: args.Endpoint})
	if err != nil {
		return err
	}
	out.say("Attached to %s.", plural(len(list.Sessions), "page"))
	if writeSessions(out, list.Sessions, 0); len(list.Sessions) > 1 {
		out.say("Pass one as session_id.")
	}
	return nil
}

type listArgs struct {
	Offset int `json:"offset,omitempty"`
}

func (s *Server) sessionList(ctx context.Context, args listArgs, out *report) error {
	list, err := wire.ListSessions.Call(ctx, s.hub, wire.None{})
	if err != nil {
		return err
	}
	if out.say("%s.", plural(len(list.Sessions), "session")); len(list.Sessions) == 0 {
		out.say("page_open starts an isolated one.")
	}
	writeSessions(out, list.Sessions, max(args.Offset, 0))
	return nil
}

func writeSessions(out *report, sessions []wire.Session, offset int) {
	for i := offset; i < len(sessions); i++ {
		if out.full() {
			out.say("%d more: call session_list with offset=%d.", len(sessions)-i, i)
			return
		}
		out.data("%s %s %s %s", sessions[i].ID, sessions[i].Kind, quote(sessions[i].URL, 120), quote(sessions[i].Title, 60))
	}
}

func (s *Server) sessionClose(ctx context.Context, args inSession, out *report) error {
	closed, err := wire.CloseSession.Call(ctx, s.hub.AtMostOnce(), wire.SessionQuery(args))
	if err != nil {
		return err
	}
	if closed.Kind == wire.Isolated {
		out.say("Closed session %s.", closed.ID)
	} else {
		out.say("Let go of session %s, which stays open.", closed.ID)
	}
	return nil
}
