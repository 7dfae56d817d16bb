package hub

import (
	"context"
	"path/filepath"

	"layoutdelta/bridge/browser"
	"layoutdelta/bridge/session"
	"layoutdelta/bridge/timeline/live"
	"layoutdelta/bridge/timeline/store"
	"layoutdelta/bridge/wire"
)

// routeTimelines returns what saves the recordings that are still running.
func (h *Hub) routeTimelines() (saveAll func()) {
	h.timelines = live.New(live.Options{
		Store: store.Store{Dir: filepath.Join(h.Home, "timelines")}, Sessions: h.sessions, Limits: live.UsualLimits,
		Hold: h.hold, Held: h.inbox.OpenTimelines, Ended: h.recordingEnded,
	})
	forAgents(h, wire.ChangeFocus, func(ctx context.Context, agent wire.Agent, change wire.FocusChange) (wire.From[wire.Watched], error) {
		return from(h, agent, change.Session, "be recorded", func(web session.Web) (wire.Watched, error) {
			return h.timelines.Focus(ctx, agent, web, change)
		})
	})
	forAgents(h, wire.StartTimeline, func(ctx context.Context, agent wire.Agent, query wire.StartQuery) (wire.Timeline, error) {
		started, err := from(h, agent, query.Session, "be recorded", func(web session.Web) (wire.Timeline, error) {
			return h.timelines.Start(ctx, agent, web, query)
		})
		return started.Result, err
	})
	forAgents(h, wire.SampleTimeline, h.timelines.Sample)
	forAgents(h, wire.StopTimeline, h.timelines.Stop)
	forAgents(h, wire.ReadTimeline, h.timelines.Read)
	forAgents(h, wire.ExportTimeline, func(ctx context.Context, agent wire.Agent, query wire.TimelineQuery) (wire.Text, error) {
		path, err := h.timelines.Export(ctx, agent, query)
		return wire.Text{Text: path}, err
	})

	forBrowsers(h, wire.RecordTab, func(ctx context.Context, profile string, tab wire.Tab) (wire.Timeline, error) {
		web, open := h.sessions.Get(browser.TabID(profile, tab.ID)).(session.Web)
		if !open {
			return wire.Timeline{}, wire.Fail(wire.SessionGone, "", "the tab is closed, or is on a site that is not enabled")
		}
		return h.timelines.Record(ctx, profile, web)
	})
	forBrowsers(h, wire.StopRecording, func(ctx context.Context, profile string, query wire.TimelineQuery) (wire.Timeline, error) {
		return h.timelines.Stop(ctx, wire.Agent{ID: profile}, query)
	})
	forBrowsers(h, wire.ReadRecording, func(ctx context.Context, profile string, query wire.TimelineQuery) (wire.Timeline, error) {
		return h.timelines.Read(ctx, wire.Agent{ID: profile}, query)
	})
	forBrowsers(h, wire.ReplayOf, func(_ context.Context, profile string, query wire.TimelineQuery) (wire.Text, error) {
		events, err := h.timelines.Replay(profile, query.ID)
		return wire.Text{Text: events}, err
	})
	return h.timelines.Close
}

func (h *Hub) recordingEnded(profile string, t wire.Timeline) {
	t.Events = nil
	for _, p := range h.browsers() {
		if _, its := p.who(); its == profile {
			post(p, wire.RecordingEnded, t)
		}
	}
}

// observe does an action, and returns what followed in a web page; nil if that was not watched.
func (h *Hub) observe(ctx context.Context, agent wire.Agent, s session.Driver, query wire.ActionQuery, do func(context.Context) error) (*wire.Observed, error) {
	web, isWeb := s.(session.Web)
	if !isWeb {
		return nil, do(ctx)
	}
	return h.timelines.Observe(ctx, agent, web, query.Action.Verb, query.Observe, do)
}
