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
	for _, s := range e.Of(wire.SawTask) {
		if task := s.Task; task != nil && timeline.Took(task) > longestTask {
			took := timeline.Took(task)
			evidence := fmt.Sprintf("a task took %dms", timeline.Round(took))
			if task.Layout > took/3 {
				evidence += fmt.Sprintf(", %dms of it in layout", timeline.Round(task.Layout))
			}
			text, at := slowCode(task)
			a := e.anomaly(wire.MainThreadJank, s, "", evidence, cause{text: text})
			a.At = at
			found = append(found, a)
		}
	}
	return found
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
