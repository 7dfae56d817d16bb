package anomaly

import (
	"strings"
	"testing"

	"layoutdelta/bridge/timeline"
	"layoutdelta/bridge/wire"
)

func find(samples ...wire.Sample) []wire.Anomaly {
	var rec timeline.Recording
	rec.Add(samples...)
	return Find(rec)
}

func TestShiftsAddUpUnlessInputCameJustBefore(t *testing.T) {
	shift := func(at, score float64) wire.Sample {
		return wire.Sample{Kind: wire.SawShift, T: at, Shift: &wire.Shift{Score: score}}
	}
	click := wire.Sample{Kind: wire.SawAction, T: 900, Name: "click"}
	load := wire.Sample{Kind: wire.SawPage, T: 900, Name: "load"}
	for name, c := range map[string]struct {
		samples []wire.Sample
		want    int
	}{
		"at the limit":       {[]wire.Sample{shift(100, 0.1)}, 0},
		"two small ones":     {[]wire.Sample{shift(100, 0.06), shift(1000, 0.06)}, 1},
		"one after a click":  {[]wire.Sample{shift(100, 0.06), click, shift(1000, 0.06)}, 0},
		"long after a click": {[]wire.Sample{click, shift(1500, 0.2)}, 1},
		"in two documents":   {[]wire.Sample{shift(100, 0.06), load, shift(1000, 0.06)}, 0},
	} {
		if got := find(c.samples...); len(got) != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestJankNamesTheAppsFunctionOrSaysThatItCannot(t *testing.T) {
	react := wire.Call{Function: "dispatchDiscreteEvent", URL: "http://localhost/node_modules/.vite/deps/react-dom.js", Invoker: "DIV#root.onclick"}
	app := wire.Call{Function: "sortRows", URL: "http://localhost/src/Table.tsx", At: &wire.SourceLine{File: "src/Table.tsx", Line: 12}}
	for want, task := range map[string]wire.Task{
		`sortRows() "src/Table.tsx:12"`:             {Duration: 300, Entries: []wire.Call{react}, Stack: []wire.Call{app, react}},
		"entry point only: dispatchDiscreteEvent()": {Duration: 300, Entries: []wire.Call{react}},
		"style and layout":                          {Duration: 300, Layout: 290},
	} {
		if got := find(wire.Sample{Kind: wire.SawTask, Task: &task}); len(got) != 1 || !strings.HasPrefix(got[0].Cause, want) {
			t.Errorf("want %q, got %v", want, got)
		}
	}
	if got := find(wire.Sample{Kind: wire.SawTask, Task: &wire.Task{Duration: 450, Own: 300, Unlisted: 300}}); got != nil {
		t.Errorf("the recorder's own time was blamed on the page: %v", got)
	}
}

func TestAnEarlyExamIsADoubtAndNoFault(t *testing.T) {
	exam := func(early bool) wire.Sample {
		box := wire.Box{W: 100, H: 20}
		return wire.Sample{Kind: wire.SawExam, Since: 10, T: 510, Exam: &wire.Exam{
			Subject: "e1", Ground: wire.WasOpened, Sign: "+open", Early: early, Viewport: wire.Box{W: 800, H: 600},
			Leaves: []wire.Leaf{{Ref: "e1", Box: box, Text: true}},
			Layers: map[string]wire.Layer{
				"e1": {Node: wire.Node{Ref: "e1", Parent: "e2", Box: box, Props: map[string]string{"opacity": "0.1"}}},
				"e2": {Node: wire.Node{Ref: "e2", Kind: "main", Props: map[string]string{"opacity": "0.09"}}},
			},
		}}
	}
	var rec timeline.Recording
	if rec.Add(exam(true)); !Doubts(rec, 0) || Doubts(rec, 600) || Find(rec) != nil {
		t.Errorf("an early exam gave %v", Find(rec))
	}
	if got := find(exam(false)); len(got) != 1 || got[0].Cause != "opacity: 0.09 on e2 main" {
		t.Errorf("two faint layers gave %v", got)
	}
}

func TestAProfileShowsThatUnlistedTimeIsThePages(t *testing.T) {
	task := func(at, listed float64) wire.Sample {
		return wire.Sample{Kind: wire.SawTask, T: at, Task: &wire.Task{
			Duration: 330, Own: 330 - listed, Unlisted: 330 - listed,
			Entries: []wire.Call{{Function: "onMouseUp", Duration: listed}}, Stack: []wire.Call{{Function: "total", URL: "cart.js"}},
		}}
	}
	if got := find(task(100, 8), task(101, 8)); len(got) != 1 || !strings.HasPrefix(got[0].Cause, "total()") {
		t.Errorf("a task that two frames heard, with a short listed script, gave %v", got)
	}
	if got := find(task(100, 150)); got != nil {
		t.Errorf("a profile that may have found only the listed script gave %v", got)
	}
}

func TestAShiftsCauseMayBeAsOldAsTheFrameBefore(t *testing.T) {
	banner := wire.Node{Ref: "e1", Kind: "aside", Box: wire.Box{W: 800, H: 200}}
	got := find(
		wire.Sample{Kind: wire.SawNode, Node: &banner}, wire.Sample{Kind: wire.SawMount, T: 600, Ref: "e1"},
		wire.Sample{Kind: wire.SawShift, T: 1000, Was: &wire.Box{}, Box: &wire.Box{Y: 200}, Shift: &wire.Shift{Score: 0.3, Lead: 450}},
	)
	if len(got) != 1 || !strings.Contains(got[0].Cause, "aside (800x200) appeared above it") {
		t.Errorf("got %v", got)
	}
}

func TestAHandlerThatThrewIsFoundThoughAnotherClickFollowsAtOnce(t *testing.T) {
	got := find(
		wire.Sample{Kind: wire.SawAction, T: 100, Ref: "e1", Name: "click"}, wire.Sample{Kind: wire.SawError, T: 101, Name: "uncaught"},
		wire.Sample{Kind: wire.SawAction, T: 120, Ref: "e2", Name: "click"}, wire.Sample{Kind: wire.SawMount, T: 121, Ref: "e3"},
	)
	if len(got) != 1 || got[0].Element.Ref != "e1" {
		t.Errorf("got %v", got)
	}
}
