package mcp

import (
	"context"
	"slices"
	"strings"

	"layoutdelta/bridge/wire"
)

const timelineGroup = "timeline"

func timelineTools() []tool {
	reads := func(name, description string) tool {
		return tool{name: name, group: timelineGroup, readOnly: true, description: description}
	}
	return []tool{
		define(reads("focus_set", "Choose what timelines watch."), focusTool(true)),
		define(reads("focus_add", "Watch more."), focusTool(false)),
		define(reads("focus_clear", "Watch whatever changes."), func(s *Server, ctx context.Context, args inSession, out *report) error {
			return s.changeFocus(ctx, wire.FocusChange{Session: args.Session, Clear: true}, out)
		}),
		define(reads("focus_preview", "What is watched."), func(s *Server, ctx context.Context, args inSession, out *report) error {
			return s.changeFocus(ctx, wire.FocusChange{Session: args.Session}, out)
		}),
		define(reads("timeline_start", "Record motion and faults. page_action does so by itself."), (*Server).timelineStart),
		define(reads("timeline_sample", "The recording so far."), (*Server).timelineSample),
		define(reads("timeline_stop", "Stop and sum up."), (*Server).timelineStop),
		define(reads("timeline_get_delta", "What happened, as events."), (*Server).timelineDelta),
		define(reads("timeline_get_anomalies", "Faults with causes."), (*Server).timelineAnomalies),
		define(reads("timeline_get_keyframes", "Paths of its pictures."), (*Server).timelineKeyframes),
		define(tool{name: "timeline_export_bundle", group: timelineGroup, description: "Keep raw samples and replay."}, (*Server).timelineExport),
	}
}

type focusArgs struct {
	Selector string   `json:"selector"`
	Relation string   `json:"relation,omitempty" enum:"self,children,descendants,parent,siblings"`
	Fields   []string `json:"fields,omitempty" jsonschema:"rect, visibility, text, CSS properties"`
	inSession
}

func focusTool(replace bool) func(*Server, context.Context, focusArgs, *report) error {
	return func(s *Server, ctx context.Context, args focusArgs, out *report) error {
		const mostFields = 32
		if len(args.Fields) > mostFields {
			return badArgument("fields has %d names, and may have %d", len(args.Fields), mostFields)
		}
		rule := wire.FocusRule{Selector: strings.TrimSpace(args.Selector), Relation: args.Relation, Fields: args.Fields}
		return s.changeFocus(ctx, wire.FocusChange{Session: args.Session, Clear: replace, Add: &rule}, out)
	}
}

func (s *Server) changeFocus(ctx context.Context, change wire.FocusChange, out *report) error {
	watched, err := wire.ChangeFocus.Call(ctx, s.hub, change)
	if err != nil {
		return err
	}
	writeWatched(out, watched.Result)
	s.nameSession(out, watched.Session.ID)
	return nil
}

type startArgs struct {
	Sampling struct {
		FPS *int `json:"fps,omitempty" range:"1,60"`
	} `json:"sampling,omitzero"`
	Replay *bool `json:"replay,omitempty"`
	inSession
}

func (s *Server) timelineStart(ctx context.Context, args startArgs, out *report) error {
	const usualFPS = 5
	t, err := wire.StartTimeline.Call(ctx, s.hub, wire.StartQuery{Session: args.Session, FPS: or(args.Sampling.FPS, usualFPS), Replay: or(args.Replay, true)})
	if err != nil {
		return err
	}
	out.say("timeline_id: %s", t.ID)
	out.say("Recording at %d samples a second. Act, then call timeline_stop.", t.FPS)
	s.nameSession(out, t.Session)
	return nil
}

func (s *Server) timelineSample(ctx context.Context, args inSession, out *report) error {
	const lastEvents = 12
	glance, err := wire.SampleTimeline.Call(ctx, s.hub, wire.TimelineQuery{Session: args.Session})
	if err != nil {
		return err
	}
	t := glance.Timeline
	writeHeading(out, t)
	writeAnomalies(out, t)
	if earlier := len(t.Events) - lastEvents; earlier > 0 {
		out.say("The last %d events; timeline_get_delta has the %d before.", lastEvents, earlier)
		t.Events = t.Events[earlier:]
	}
	writeEvents(out, t.Events)
	if len(glance.Watched.Rules) > 0 {
		writeWatched(out, glance.Watched)
	}
	return nil
}

func (s *Server) timelineStop(ctx context.Context, args inSession, out *report) error {
	t, err := wire.StopTimeline.Call(ctx, s.hub, wire.TimelineQuery{Session: args.Session})
	if err != nil {
		return err
	}
	writeHeading(out, t)
	writeAnomalies(out, t)
	out.next = "Call timeline_get_delta for the events."
	return nil
}

type inTimeline struct {
	ID string `json:"timeline_id,omitempty"`
}

type deltaArgs struct {
	inTimeline
	Since int      `json:"since,omitempty" jsonschema:"ms"`
	Types []string `json:"types,omitempty"`
}

func (s *Server) timelineDelta(ctx context.Context, args deltaArgs, out *report) error {
	query := wire.TimelineQuery{ID: args.ID, Since: args.Since}
	for _, name := range args.Types {
		if !slices.Contains(wire.EventTypes, wire.EventType(name)) {
			return badArgument("types has %q, but each must be one of %v", shorten(name, 40), wire.EventTypes)
		}
		query.Types = append(query.Types, wire.EventType(name))
	}
	t, err := wire.ReadTimeline.Call(ctx, s.hub, query)
	if err == nil {
		writeDelta(out, t)
	}
	return err
}

func (s *Server) timelineAnomalies(ctx context.Context, args inTimeline, out *report) error {
	t, err := wire.ReadTimeline.Call(ctx, s.hub, wire.TimelineQuery{ID: args.ID, Types: []wire.EventType{wire.Stable}})
	if err == nil {
		writeHeading(out, t)
		writeAnomalies(out, t)
	}
	return err
}

func (s *Server) timelineKeyframes(ctx context.Context, args inTimeline, out *report) error {
	t, err := wire.ReadTimeline.Call(ctx, s.hub, wire.TimelineQuery{ID: args.ID, Types: []wire.EventType{wire.Stable}})
	if err != nil {
		return err
	}
	out.say("Timeline %s has %s.", t.ID, plural(len(t.Keyframes), "keyframe"))
	for _, frame := range t.Keyframes {
		out.say("%s", strings.TrimSpace(defuse(whole(float64(frame.T))+"ms "+frame.Label+" "+frame.Path)))
	}
	if len(t.Keyframes) == 0 {
		out.say("Only timeline_start takes them. For the page as it is now, call page_screenshot.")
	}
	return nil
}

type exportArgs struct {
	inTimeline
	Path string `json:"path,omitempty"`
}

func (s *Server) timelineExport(ctx context.Context, args exportArgs, out *report) error {
	path, err := wire.ExportTimeline.Call(ctx, s.hub, wire.TimelineQuery{ID: args.ID, Path: args.Path})
	if err == nil {
		out.say("Bundle: %s", defuse(path.Text))
	}
	return err
}
