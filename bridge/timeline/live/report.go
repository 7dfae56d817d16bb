package live

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"layoutdelta/bridge/project/source"
	"layoutdelta/bridge/session"
	"layoutdelta/bridge/timeline"
	"layoutdelta/bridge/timeline/anomaly"
	"layoutdelta/bridge/wire"
)

const (
	maxAnomalies = 50
	// explainTime is how long one report may spend on finding files and lines.
	explainTime = 4 * time.Second
)

// compile returns the whole recording so far.
func (r *run) compile(ctx context.Context) wire.Timeline {
	r.telling.Lock()
	defer r.telling.Unlock()
	rec := r.recording()
	t := r.describe(rec, timeline.Compile(rec, 0, 0), r.anomalies(ctx, rec))
	r.mu.Lock()
	defer r.mu.Unlock()
	t.Ended, t.Replay, t.Keyframes = r.ended, len(r.events), slices.Clone(r.keyframes)
	if r.unreplayed {
		t.Summary += "; no replay, as the page has too many elements"
	}
	return t
}

func (r *run) describe(rec timeline.Recording, events []wire.TimelineEvent, anomalies []wire.Anomaly) wire.Timeline {
	t := r.base
	t.Duration, t.Running = timeline.Round(r.now()), true
	t.Events, t.Summary, t.Anomalies = events, timeline.Summary(events), anomalies[:min(len(anomalies), maxAnomalies)]
	if pages := rec.Of(wire.SawPage); len(pages) > 0 {
		t.URL, t.Untimed = pages[len(pages)-1].To, pages[0].From == "untimed"
	}
	return t
}

// news returns what no report has given yet, timed from origin. It leaves out what the page did again
// and again from calm until now, when nobody was acting. The caller holds telling.
func (r *run) news(ctx context.Context, rec timeline.Recording, origin, calm, now float64, limit int) wire.Timeline {
	fresh := slices.DeleteFunc(r.anomalies(ctx, rec), func(a wire.Anomaly) bool { return r.heard[identity(a)] })
	for _, a := range fresh {
		r.heard[identity(a)] = true
	}
	t := r.describe(rec, timeline.Compile(rec.WithoutHabits(calm, now), min(r.told, len(rec.Samples)), origin), fresh)
	r.told = max(r.told, len(rec.Samples))
	// The time that it took to come to rest.
	t.Duration = 0
	for _, e := range t.Events {
		if e.Type == wire.Stable {
			t.Duration = e.T
		}
	}
	t.Events, t.Omitted = timeline.Brief(t.Events, limit, rec.LargeParts())
	return t
}

func identity(a wire.Anomaly) string { return fmt.Sprint(a.Kind, a.T, a.Element.Ref) }

// anomalies finds the faults, with the files and lines of their causes. The caller holds telling.
func (r *run) anomalies(ctx context.Context, rec timeline.Recording) []wire.Anomaly {
	ctx, cancel := context.WithTimeout(ctx, explainTime)
	defer cancel()
	web, err := r.page()
	if err != nil {
		return r.withCauses(ctx, nil, anomaly.Find(rec))
	}
	for _, s := range rec.Of(wire.SawTask) {
		if anomaly.MayJank(s.Task) && !r.profiled[s.Task] {
			r.profiled[s.Task] = true
			start := time.UnixMilli(r.base.StartedAt).Add(time.Duration(s.T * float64(time.Millisecond)))
			s.Task.Stack = r.profilers.stack(ctx, web, start, time.Duration(s.Task.Duration*float64(time.Millisecond)))
			r.locate(ctx, web, s.Task.Stack)
			r.locate(ctx, web, s.Task.Entries)
		}
	}
	return r.withCauses(ctx, web, anomaly.Find(rec))
}

func (r *run) root(web session.Web) string {
	return cmp.Or(web.Info().Project, r.project, r.agent.Project)
}

func (r *run) locate(ctx context.Context, web session.Web, calls []wire.Call) {
	for i, call := range calls {
		line, found := wire.SourceLine{}, false
		if call.Line > 0 {
			line, found = source.Script(ctx, r.root(web), web.Info().URL, call.URL, call.Line, call.Column)
		} else if call.URL != "" {
			line, found = source.ScriptOffset(ctx, r.root(web), web.Info().URL, call.URL, call.Offset)
		}
		if found {
			calls[i].At = &line
		}
	}
}

// withCauses asks the page, which may be nil, once for each fault: it may have changed by the next report.
func (r *run) withCauses(ctx context.Context, web session.Web, found []wire.Anomaly) []wire.Anomaly {
	for i := range found[:min(len(found), maxAnomalies)] {
		a := &found[i]
		if known, asked := r.explained[identity(*a)]; asked {
			a.Rule, a.At = known.Rule, known.At
		} else if a.Script != nil && web != nil {
			calls := []wire.Call{*a.Script}
			r.locate(ctx, web, calls)
			a.At = calls[0].At
			r.explained[identity(*a)] = *a
		} else if a.Culprit != "" && web != nil {
			explain(ctx, web, r.root(web), a)
			r.explained[identity(*a)] = *a
		}
	}
	return found
}

func explain(ctx context.Context, web session.Web, root string, a *wire.Anomaly) {
	lookup, err := source.Element(ctx, web, root, wire.ClueQuery{Selector: a.Culprit, Properties: strings.Fields(cmp.Or(a.Property, "order"))})
	if err != nil {
		return // its element has gone, and the cause stands without a line
	}
	if at := slices.IndexFunc(lookup.Rules, func(rule wire.Rule) bool { return !rule.Inactive }); at >= 0 && a.Property != "" {
		a.Rule, a.At = &lookup.Rules[at], lookup.Rules[at].At
		// The cause has given the value.
		a.Rule.Declarations = nil
	}
	if lookup.Source != nil && (a.Rule == nil || a.Rule.Selector == "" || a.At == nil && a.Rule.Maker != "") {
		a.At = &lookup.Source.At
	}
}
