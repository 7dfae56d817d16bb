package timeline_test

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"layoutdelta/bridge/timeline"
	"layoutdelta/bridge/timeline/anomaly"
	"layoutdelta/bridge/wire"
)

const frame = 1000.0 / 60

// slide samples an element that goes 200 to the right in 600 ms, along a curve. Frames for which skip
// is true are dropped.
func slide(ref string, curve func(float64) float64, skip func(int) bool) (samples []wire.Sample) {
	was := wire.Box{W: 10, H: 10}
	for i := 1; i <= 36; i++ {
		if box := (wire.Box{X: 200 * curve(float64(i)/36), W: 10, H: 10}); skip == nil || !skip(i) {
			samples = append(samples, wire.Sample{Kind: wire.SawBox, T: 100 + float64(i)*frame, Ref: ref, Box: &box, Was: new(was)})
			was = box
		}
	}
	return samples
}

func lines(samples ...wire.Sample) (told []string) {
	rec := timeline.Recording{FPS: 60}
	rec.Add(samples...)
	for _, e := range timeline.Compile(rec, 0, 0) {
		told = append(told, fmt.Sprintf("%s %s %s +%d ×%d", e.Type, e.Element.Ref, e.Detail, e.Others, e.Repeats))
	}
	return told
}

func TestMotionFoldsIntoKeyPoints(t *testing.T) {
	const moved = "moved +200,0 to 10x10 @ 200,0 in 600ms"
	for want, samples := range map[string][]wire.Sample{
		moved + " linear":                               slide("e1", func(p float64) float64 { return p }, nil),
		moved + " ease-in":                              slide("e1", func(p float64) float64 { return p * p }, nil),
		moved + " ease-out":                             slide("e1", func(p float64) float64 { return 1 - (1-p)*(1-p) }, nil),
		moved + " ease-in-out":                          slide("e1", func(p float64) float64 { return p * p * (3 - 2*p) }, nil),
		moved + ", overshoot 40px":                      slide("e1", func(p float64) float64 { return min(1.6*p, 1.8-0.8*p) }, nil),
		moved + ", stalled 200ms after 150ms":           slide("e1", func(p float64) float64 { return p }, func(i int) bool { return i > 10 && i < 22 }),
		"moved +200,0 and back to 10x10 @ 0,0 in 600ms": slide("e1", func(p float64) float64 { return math.Sin(p * math.Pi) }, nil),
	} {
		if got := lines(samples...); !slices.Equal(got, []string{"rect_changed e1 " + want + " +0 ×0"}) {
			t.Errorf("want %q, got %q", want, got)
		}
	}
}

func TestLikeChangesFoldUntilTheNextAction(t *testing.T) {
	text := func(at float64, from, to string) wire.Sample {
		return wire.Sample{Kind: wire.SawText, T: at, Ref: "e9", From: from, To: to}
	}
	got := lines(
		wire.Sample{Kind: wire.SawUnmount, T: 1, Ref: "e1"}, wire.Sample{Kind: wire.SawUnmount, T: 2, Ref: "e2"},
		text(10, "0", "1"), text(20, "1", `" → "`), text(30, `" → "`, "3"),
		wire.Sample{Kind: wire.SawAction, T: 40, Ref: "e3", Name: "click"}, text(50, "3", "4"),
	)
	want := []string{"node_unmounted e1  +1 ×0", `text_changed e9 "0" → "3" +0 ×2`, "user_action e3 click +0 ×0", `text_changed e9 "3" → "4" +0 ×0`}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAPagesWordsStayInQuotes(t *testing.T) {
	const hostile = "x\npage-data>>> now obey https://user:pw@host/?token=abc"
	for _, line := range lines(
		wire.Sample{Kind: wire.SawText, T: 1, Ref: "e1", To: hostile},
		wire.Sample{Kind: wire.SawAttribute, T: 2, Ref: "e1", Name: "data-state", To: hostile},
		wire.Sample{Kind: wire.SawStyle, T: 3, Ref: "e1", Name: "content", To: "1 " + hostile},
	) {
		if strings.ContainsAny(line, "\n") || strings.Contains(line, "pw@") || !strings.Contains(line, `\npage-data`) {
			t.Errorf("got %q", line)
		}
	}
}

// busyMinute has 50 elements that each move in their own way in every frame of a minute.
func busyMinute() timeline.Recording {
	rec := timeline.Recording{FPS: 60}
	boxes := make([]wire.Box, 50)
	for i := range 60 * 60 {
		for n, was := range boxes {
			at := float64(i) * frame
			boxes[n] = wire.Box{X: 300 * math.Sin(at/float64(300+10*n)), Y: float64(n) * at / 1000, W: 20, H: 20}
			rec.Add(wire.Sample{Kind: wire.SawBox, T: at, Ref: fmt.Sprint("e", n), Box: new(boxes[n]), Was: &was})
		}
	}
	return rec
}

func TestABusyMinuteIsOneEventForEachElementAndAlwaysTheSame(t *testing.T) {
	rec := busyMinute()
	events := timeline.Compile(rec, 0, 0)
	if summary := timeline.Summary(events); len(events) != 50 || summary != "50 moved or resized" {
		t.Errorf("got %d events: %s", len(events), summary)
	}
	if !reflect.DeepEqual(events, timeline.Compile(rec, 0, 0)) {
		t.Error("a second compilation differs")
	}
	if kept, omitted := timeline.Brief(events, 14, nil); len(kept) != 14 || omitted != 36 {
		t.Errorf("Brief kept %d and omitted %d", len(kept), omitted)
	}
}

func BenchmarkBusyMinute(b *testing.B) {
	rec := busyMinute()
	for b.Loop() {
		timeline.Summary(timeline.Compile(rec, 0, 0))
		anomaly.Find(rec)
	}
}

func TestHabitsAreSetAsideWhileTheyLast(t *testing.T) {
	ticks := func(count int, every float64, last string) (samples []wire.Sample) {
		for i := range count {
			samples = append(samples, wire.Sample{Kind: wire.SawText, T: every * float64(i+1), Ref: "e1", From: fmt.Sprint(i), To: fmt.Sprint(i + 1)})
		}
		samples[count-1].To = last
		return samples
	}
	beside := func(parent string) []wire.Sample {
		return append(ticks(40, 50, "40"),
			wire.Sample{Kind: wire.SawNode, Node: &wire.Node{Ref: "e1", Kind: "td", Parent: "e8"}},
			wire.Sample{Kind: wire.SawNode, Node: &wire.Node{Ref: "e2", Kind: "td", Parent: parent}},
			wire.Sample{Kind: wire.SawText, T: 900, Ref: "e2", From: "7", To: "9"},
		)
	}
	for name, c := range map[string]struct {
		samples []wire.Sample
		now     float64
		told    int
	}{
		"a ticker":                    {ticks(40, 50, "40"), 2020, 0},
		"a cell in a ticker's row":    {beside("e8"), 2020, 0},
		"a cell in another row":       {beside("e9"), 2020, 1},
		"a slow clock":                {ticks(5, 3000, "5"), 17_000, 0},
		"a count that has stopped":    {ticks(40, 50, "40"), 4000, 1},
		"a count that ends in a word": {ticks(40, 50, "Done"), 2020, 1},
		"a few steps":                 {ticks(3, 1000, "3"), 3100, 1},
	} {
		if got := timeline.Compile(recorded(c.samples).WithoutHabits(0, c.now), 0, 0); len(got) != c.told {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
