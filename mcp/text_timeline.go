package mcp

import (
	"fmt"
	"strings"

	"layoutdelta/bridge/wire"
)

// shownAnomalies is how many one result lists.
const shownAnomalies = 12

// noneFound says what was checked. No kind's name is in it, so that a search for one finds only faults.
func noneFound(t wire.Timeline, load bool) string {
	checks := "animation"
	if !t.Untimed {
		checks += ", shifts, long tasks"
	}
	if !load {
		checks = "visibility, geometry, stacking, " + checks + ", scrolling, state"
	}
	return "No anomalies (checked " + checks + ")."
}

func mentionText(m wire.Mention, withText bool) string {
	if m.Ref == "" {
		return ""
	}
	text := " " + m.Ref + " " + m.Label
	if withText && m.Text != "" {
		text += " " + quote(m.Text, 30)
	}
	return text
}

func eventText(e wire.TimelineEvent, withText bool) string {
	text := fmt.Sprintf("%d %s%s", e.T, e.Type, mentionText(e.Element, withText))
	if e.Others > 0 && e.Element.Ref != "" {
		text += fmt.Sprintf(" and %d more", e.Others)
	} else if e.Others > 0 {
		text += fmt.Sprintf(" %d", e.Others)
	}
	if e.Detail != "" {
		text += " " + e.Detail
	}
	if e.Repeats > 0 {
		text += fmt.Sprintf(" (%d times", e.Repeats+1)
		if e.Duration > 0 {
			text += fmt.Sprintf(" in %dms", e.Duration)
		}
		text += ")"
	}
	return text
}

// writeEvents returns how many fitted. An element's text is given once, where it comes or goes.
func writeEvents(out *report, events []wire.TimelineEvent) int {
	named := map[string]bool{}
	for i, e := range events {
		if out.full() {
			return i
		}
		tells := e.Type == wire.NodeMounted || e.Type == wire.NodeUnmounted || e.Type == wire.VisibilityChanged ||
			e.Type == wire.OverlayAppeared || e.Type == wire.UserAction || e.Type == wire.EnteredViewport
		out.data("%s", eventText(e, tells && !named[e.Element.Ref]))
		named[e.Element.Ref] = named[e.Element.Ref] || tells
	}
	return len(events)
}

func anomalyText(a wire.Anomaly) string {
	text := string(a.Kind) + mentionText(a.Element, false)
	if a.Others > 0 {
		text += fmt.Sprintf(" and %d more", a.Others)
	}
	text += ": " + a.Evidence + ". Cause: " + a.Cause
	switch rule := a.Rule; {
	case a.Kind == wire.MainThreadJank:
		return text
	case rule != nil && rule.Selector == "":
		text += ", from the style attribute"
	case rule != nil && rule.Maker != "" && rule.At == nil:
		text += ", from " + quote(rule.Selector, 80) + " of " + quote(rule.Maker, 40)
	case rule != nil:
		text += ", from " + quote(rule.Selector, 80)
	}
	if a.At != nil {
		text += " " + lineText(*a.At)
	} else if a.Script != nil {
		text += " " + lineText(wire.SourceLine{File: a.Script.URL, Line: a.Script.Line})
	}
	return text
}

func writeAnomalies(out *report, t wire.Timeline) {
	anomalies := t.Anomalies
	if len(anomalies) == 0 {
		out.say("%s", noneFound(t, false))
	}
	for i, a := range anomalies {
		if i == shownAnomalies || out.full() {
			out.say("%d more anomalies are in the bundle: call timeline_export_bundle.", len(anomalies)-i)
			return
		}
		out.data("%s", anomalyText(a))
	}
}

func writeHeading(out *report, t wire.Timeline) {
	state := ""
	if t.Running {
		state = " so far"
	}
	out.say("Timeline %s, %dms%s: %s.", t.ID, t.Duration, state, t.Summary)
	if t.Ended != "" {
		out.say("It stopped by itself, keeping what it had: %s.", defuse(t.Ended))
	}
}

func writeDelta(out *report, t wire.Timeline) {
	writeHeading(out, t)
	if n := len(t.Anomalies); n > 0 {
		out.say("Anomalies: %d. Call timeline_get_anomalies.", n)
	}
	if len(t.Events) == 0 {
		out.say("No event matches.")
	}
	if shown := writeEvents(out, t.Events); shown < len(t.Events) {
		next := t.Events[shown].T
		if next == t.Events[0].T {
			out.say("%d more events: narrow them with types, or call timeline_export_bundle.", len(t.Events)-shown)
		} else {
			out.say("%d more events: call again with since=%d, or narrow them with types.", len(t.Events)-shown, next)
		}
	}
}

// writeChanges prints a short report: the faults, then the events. Its times are milliseconds.
func writeChanges(out *report, t wire.Timeline) {
	if len(t.Anomalies) > 0 {
		writeAnomalies(out, t)
	}
	if more := t.Omitted + len(t.Events) - writeEvents(out, t.Events); more > 0 {
		out.say("%d more: timeline_get_delta(timeline_id=%q).", more, t.ID)
	}
}

// writeObserved prints what followed an action; nothing if it was not watched.
func writeObserved(out *report, o *wire.Observed) {
	if o == nil {
		return
	}
	t := o.Timeline
	if o.Load {
		t.Events, t.Omitted = nil, 0
	}
	writeChanges(out, t)
	var parts []string
	switch {
	case o.Trouble != "":
		out.say("What followed could not be watched: %s.", defuse(o.Trouble))
		return
	case o.Restless:
		parts = append(parts, "Still changing; the next call tells the rest.")
	case o.Load:
	case len(t.Events) == 0:
		parts = append(parts, "Nothing changed.")
	default:
		parts = append(parts, fmt.Sprintf("Stable at %dms.", t.Duration))
	}
	if len(t.Anomalies) == 0 {
		parts = append(parts, noneFound(t, o.Load))
	}
	if len(parts) > 0 {
		out.say("%s", strings.Join(parts, " "))
	}
}

func writeLate(out *report, late []wire.Timeline) {
	for _, t := range late {
		out.say("After the last action's report, in session %s:", t.Session)
		writeChanges(out, t)
	}
}

// writeRecording prints what the user recorded for a note.
func writeRecording(out *report, t *wire.Timeline) {
	if t == nil {
		return
	}
	out.say("The user recorded this. timeline_id: %s", t.ID)
	writeHeading(out, *t)
	if len(t.Anomalies) == 0 {
		writeAnomalies(out, *t)
	}
	writeChanges(out, *t)
}

func writeWatched(out *report, w wire.Watched) {
	if len(w.Rules) == 0 {
		out.say("No focus: a recording watches whatever changes.")
		return
	}
	out.say("Watching %s by %s; a sample takes %sms. Fields: %s.", plural(w.Total, "element"), plural(len(w.Rules), "rule"), number(w.Cost), defuse(strings.Join(w.Fields, ", ")))
	if w.Total == 0 {
		out.say("Nothing matches yet. What is mounted later and matches will be watched.")
	} else if w.Capped {
		out.say("That is the limit, and further matches are not watched: narrow the selector.")
	}
	shown := 0
	for ; shown < len(w.Nodes) && !out.full(); shown++ {
		node := w.Nodes[shown]
		out.data("%s", strings.TrimSpace(nameText(node, 30)+" "+boxText(node.Box)+" "+propsText(node.Props)))
	}
	if shown < w.Total {
		out.say("%d more are not listed.", w.Total-shown)
	}
}
