package timeline_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"layoutdelta/bridge/timeline"
	"layoutdelta/bridge/timeline/anomaly"
	"layoutdelta/bridge/wire"
)

// story is what a made-up page did, and how each of its elements was left.
type story struct {
	samples []wire.Sample
	texts   map[string]string
	boxes   map[string]wire.Box
	counts  map[wire.EventType]int
}

// stories draws pages on which a few elements change in every way, in bursts and after pauses.
// A failure prints its seed, which -rapid.seed takes.
var stories = rapid.Custom(func(t *rapid.T) story {
	s := story{texts: map[string]string{}, boxes: map[string]wire.Box{}, counts: map[wire.EventType]int{}}
	var now float64
	var playing []wire.Sample
	for i := range rapid.IntRange(0, 80).Draw(t, "steps") {
		now += rapid.SampledFrom([]float64{0, 0, frame, frame, 120, 900}).Draw(t, "pause")
		one := wire.Sample{T: now, Ref: rapid.SampledFrom([]string{"e1", "e2", "e3", "e4"}).Draw(t, "ref")}
		kinds := []wire.SampleKind{wire.SawBox, wire.SawBox, wire.SawText, wire.SawText, wire.SawMount, wire.SawUnmount, wire.SawAction, wire.SawStyle, wire.SawMotion, wire.SawEnd, wire.SawStable}
		switch one.Kind = rapid.SampledFrom(kinds).Draw(t, "kind"); one.Kind {
		case wire.SawBox:
			was, box := s.boxes[one.Ref], s.boxes[one.Ref]
			box.X += rapid.SampledFrom([]float64{-40, -1, 1, 40}).Draw(t, "dx")
			one.Was, one.Box, s.boxes[one.Ref] = &was, &box, box
		case wire.SawText:
			one.From, one.To = s.texts[one.Ref], rapid.SampledFrom([]string{"a", "b", "\n", `" → "`, `\`}).Draw(t, "text")
			s.texts[one.Ref] = one.To
			s.counts[wire.TextChanged]++
		case wire.SawMount:
			one.To = "visible"
			s.counts[wire.NodeMounted]++
		case wire.SawUnmount:
			s.counts[wire.NodeUnmounted]++
		case wire.SawAction:
			one.Name = rapid.SampledFrom([]string{"click", "type"}).Draw(t, "verb")
			s.counts[wire.UserAction]++
		case wire.SawStyle:
			one.Name, one.From, one.To = "opacity", rapid.String().Draw(t, "from"), fmt.Sprint(rapid.Float64().Draw(t, "to"))
		case wire.SawMotion:
			one.Motion = &wire.Motion{ID: fmt.Sprint(i), Kind: "keyframes", Name: rapid.String().Draw(t, "name"), Duration: 200, Iterations: 1}
			playing = append(playing, one)
			s.counts[wire.AnimationStarted]++
		case wire.SawEnd:
			if len(playing) == 0 {
				continue
			}
			one.Ref, one.Trace, playing = playing[0].Ref, &wire.Trace{ID: playing[0].Motion.ID, State: "finished"}, playing[1:]
			s.counts[wire.AnimationFinished]++
		case wire.SawStable:
			one.Ref = ""
		}
		s.samples = append(s.samples, one)
	}
	return s
})

func recorded(samples []wire.Sample) timeline.Recording {
	rec := timeline.Recording{FPS: 60}
	rec.Add(samples...)
	return rec
}

// forAll checks a property of the events of any story.
func forAll(t *testing.T, holds func(*rapid.T, story, []wire.TimelineEvent)) {
	rapid.Check(t, func(t *rapid.T) {
		s := stories.Draw(t, "story")
		holds(t, s, timeline.Compile(recorded(s.samples), 0, 0))
	})
}

func TestABundlesRawSamplesCompileToTheSameEvents(t *testing.T) {
	forAll(t, func(t *rapid.T, s story, events []wire.TimelineEvent) {
		anomaly.Find(recorded(s.samples))
		var stored []wire.Sample
		if data, err := json.Marshal(s.samples); err != nil || json.Unmarshal(data, &stored) != nil {
			t.Fatalf("the samples could not be stored: %v", err)
		}
		if again := timeline.Compile(recorded(stored), 0, 0); !reflect.DeepEqual(events, again) {
			t.Fatalf("%v became %v", events, again)
		}
	})
}

func TestFoldingLosesNoChangeAndKeepsTheOrderOfTime(t *testing.T) {
	forAll(t, func(t *rapid.T, s story, events []wire.TimelineEvent) {
		counts := map[wire.EventType]int{}
		for i, e := range events {
			counts[e.Type] += 1 + e.Others + e.Repeats
			if i > 0 && e.T < events[i-1].T || e.Duration < 0 || strings.Contains(e.Detail, "\n") {
				t.Fatalf("event %d of %+v is out of order, or more than a line", i, events)
			}
		}
		for kind, want := range s.counts {
			if counts[kind] != want {
				t.Fatalf("%d of %d %s are told in %+v", counts[kind], want, kind, events)
			}
		}
	})
}

func TestEveryElementsLastTextIsTold(t *testing.T) {
	forAll(t, func(t *rapid.T, s story, events []wire.TimelineEvent) {
		for ref, text := range s.texts {
			if !slices.ContainsFunc(events, func(e wire.TimelineEvent) bool {
				return e.Type == wire.TextChanged && (e.Element.Ref == ref || e.Others > 0) && strings.HasSuffix(e.Detail, " → "+strconv.Quote(text))
			}) {
				t.Fatalf("%s ended as %q, which %+v does not tell", ref, text, events)
			}
		}
	})
}

func TestAnElementsMovesAddUpToWhereItEnded(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := stories.Draw(t, "story")
		alone := slices.DeleteFunc(s.samples, func(one wire.Sample) bool { return one.Kind == wire.SawBox && one.Ref != "e1" })
		events, sum := timeline.Compile(recorded(alone), 0, 0), 0
		for _, e := range events {
			var dx int
			if _, err := fmt.Sscanf(e.Detail, "moved %d", &dx); err == nil && !strings.Contains(e.Detail, "and back") {
				sum += dx * (1 + e.Repeats)
			}
		}
		if want := s.boxes["e1"].X; float64(sum) != want {
			t.Fatalf("it moved %v, and %+v add up to %d", want, events, sum)
		}
	})
}

func TestABriefKeepsItsLimitAndCountsTheRest(t *testing.T) {
	forAll(t, func(t *rapid.T, _ story, events []wire.TimelineEvent) {
		limit := rapid.IntRange(0, 20).Draw(t, "limit")
		kept, omitted := timeline.Brief(events, limit, nil)
		major := len(slices.DeleteFunc(events, func(e wire.TimelineEvent) bool { return e.Minor }))
		if len(kept) != min(limit, major) || len(kept)+omitted != major {
			t.Fatalf("of %d, %d are kept and %d counted", major, len(kept), omitted)
		}
	})
}
