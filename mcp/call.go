package mcp

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"layoutdelta/bridge/wire"
)

// hubless are the failures after which asking the hub anything more would start one.
var hubless = []wire.Code{wire.HubStopped, wire.HubUnreachable, wire.RestartMe, wire.StorageFailed}

// Call runs a tool, and adds whatever has happened to the agent's pages and notes since its last call.
func (s *Server) Call(ctx context.Context, name string, arguments json.RawMessage) Result {
	at := slices.IndexFunc(s.tools, func(t tool) bool { return t.name == name })
	if at < 0 {
		names := make([]string, len(s.tools))
		for i, t := range s.tools {
			names[i] = t.name
		}
		return failure(wire.Fail(wire.BadInput, "use one of "+strings.Join(names, ", "), "there is no tool %q", name))
	}
	t := s.tools[at]
	if t.offline {
		out, _ := s.run(ctx, t, arguments)
		return out.result()
	}
	// A quick look needs nothing more of the hub than this, side by side with its own question. Any
	// other tool may cause changes that must not pass for late ones, and may bring about news itself.
	quick, asked := t.readOnly && !t.takes, make(chan struct{})
	go func() {
		defer close(asked)
		// The timeline's own tools tell the late changes anyway.
		s.gather(ctx, wire.NewsQuery{Tool: name, Late: t.group != timelineGroup, Notes: quick})
	}()
	if !quick {
		<-asked
	}
	out, code := s.run(ctx, t, arguments)
	<-asked
	if ctx.Err() != nil {
		return out.result() // it reaches nobody, so the news is kept for the next call
	}
	if (!quick || code != "") && !slices.Contains(hubless, code) {
		s.gather(ctx, wire.NewsQuery{Code: code, Notes: true})
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	writeLate(out, s.untold.Late)
	for _, news := range s.untold.News {
		writeNews(out, news)
	}
	s.untold = wire.Bulletin{}
	return out.result()
}

// run returns a tool's report, which for a failure is its cause and code.
func (s *Server) run(ctx context.Context, t tool, arguments json.RawMessage) (out *report, code wire.Code) {
	var err error
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%s failed: %v", t.name, cause)
		}
		if err != nil {
			out, code = &report{failed: true}, wire.AsError(err).Code
			out.say("%s", failure(err).Text)
		}
	}()
	out = &report{}
	err = t.run(ctx, s, arguments, out)
	return out, ""
}

// gather adds to what the agent is yet to be told. Without the hub, the tool itself says what is wrong.
func (s *Server) gather(ctx context.Context, query wire.NewsQuery) {
	bulletin, _ := wire.TakeNews.Call(ctx, s.hub, query)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.untold.Late, s.untold.News = append(s.untold.Late, bulletin.Late...), append(s.untold.News, bulletin.News...)
}
