package anomaly

import (
	"cmp"
	"fmt"
	"slices"

	"layoutdelta/bridge/timeline"
	"layoutdelta/bridge/wire"
)

// longestTask is how many milliseconds a task may take before a person notices.
const longestTask = 200

// MayJank reports whether a task may be long enough to be a fault, and so is worth a profile.
func MayJank(task *wire.Task) bool {
	return task != nil && task.Duration-task.Own+task.Unlisted > longestTask
}

// jank reports tasks long enough for a person to notice.
func jank(e *evidence) (found []wire.Anomaly) {
	var told []*wire.Sample
	for _, s := range e.Of(wire.SawTask) {
		if s.Task == nil || timeline.Took(s.Task) <= longestTask || slices.ContainsFunc(told, func(other *wire.Sample) bool { return sameTask(s, other) }) {
			continue
		}
		took := timeline.Took(s.Task)
		evidence := fmt.Sprintf("a task took %dms", timeline.Round(took))
		if s.Task.Layout > took/3 {
			evidence += fmt.Sprintf(", %dms of it in layout", timeline.Round(s.Task.Layout))
		}
		text, at := slowCode(s.Task)
		a := e.anomaly(wire.MainThreadJank, s, "", evidence, cause{text: text})
		a.At = at
		found, told = append(found, a), append(told, s)
	}
	return found
}

// sameTask reports whether two samples are of one task, which every frame on its thread may hear of.
func sameTask(a, b *wire.Sample) bool {
	middle := a.T + a.Task.Duration/2
	return b.T < middle && middle < b.T+b.Task.Duration
}

// isLibrary guesses from its address that a script is not the app's own.
func isLibrary(call wire.Call) bool {
	return call.URL == "" || mentions(call.URL, "node_modules", "/.vite/", "/@vite/", "/@react-refresh", ".min.js", "vendor", "react-dom", "/_next/static/chunks/", "-extension:")
}

// appCalls keeps the calls that the project holds or, if it holds none, those that seem to be the app's.
func appCalls(calls []wire.Call) []wire.Call {
	found := slices.ContainsFunc(calls, func(c wire.Call) bool { return c.At != nil })
	return slices.DeleteFunc(slices.Clone(calls), func(c wire.Call) bool { return found && c.At == nil || !found && isLibrary(c) })
}

func function(call wire.Call) string { return timeline.Word(cmp.Or(call.Function, "anonymous")) + "()" }

func where(call wire.Call) string {
	if call.At != nil {
		return timeline.Quote(timeline.Position(call.At.File, call.At.Line), 120)
	}
	return timeline.Quote(timeline.Position(call.URL, call.Line), 120)
}

// slowCode names the app's function that took the time, with its line if the project has it.
func slowCode(task *wire.Task) (string, *wire.SourceLine) {
	calls := appCalls(task.Stack)
	if len(calls) == 0 {
		calls = appCalls(task.Entries[:min(1, len(task.Entries))])
	}
	switch {
	case len(task.Entries) == 0 && len(calls) == 0 && len(task.Stack) > 0:
		entry := task.Stack[len(task.Stack)-1]
		return fmt.Sprintf("entry point only: %s %s", function(entry), where(entry)), nil
	case len(task.Entries) == 0 && len(calls) == 0:
		return "style and layout, in no script", nil
	case len(calls) == 0:
		entry := task.Entries[0]
		return fmt.Sprintf("entry point only: %s %s, on %s", function(entry), where(entry), timeline.Quote(entry.Invoker, 60)), nil
	}
	inner := calls[max(0, slices.IndexFunc(calls, func(c wire.Call) bool { return c.Function != "" }))]
	text := function(inner) + " " + where(inner)
	if outer := calls[len(calls)-1]; outer.Function != inner.Function {
		text += ", called from " + function(outer) + " " + where(outer)
	}
	return text, inner.At
}
