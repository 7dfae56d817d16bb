package timeline_test

import (
	"fmt"
	"math"
	"testing"

	"layoutdelta/bridge/timeline"
	"layoutdelta/bridge/timeline/anomaly"
	"layoutdelta/bridge/timeline/store"
	"layoutdelta/bridge/wire"
)

// inUse has ten elements that move in every frame while an agent opens a section each second, and
// the page shifts some time after. Ten minutes of it are near a recording's limit of samples.
func inUse(minutes int) timeline.Recording {
	rec := timeline.Recording{FPS: 60}
	boxes := make([]wire.Box, 10)
	for second := range 60 * minutes {
		at, ref := 1000*float64(second), fmt.Sprint("s", second)
		node := wire.Node{Ref: ref, Kind: "section", Box: wire.Box{W: 100, H: 20}}
		exam := wire.Exam{
			Subject: ref, Ground: wire.WasMounted, Viewport: wire.Box{W: 800, H: 600},
			Layers: map[string]wire.Layer{ref: {Node: node}}, Leaves: []wire.Leaf{{Ref: ref, Box: node.Box, Text: true}},
		}
		rec.Add(
			wire.Sample{Kind: wire.SawNode, T: at, Node: &node},
			wire.Sample{Kind: wire.SawAction, T: at + 1, Ref: "button", Name: "click"},
			wire.Sample{Kind: wire.SawAction, Since: at + 1, T: at + 5, Name: "click", From: timeline.ByAgent},
			wire.Sample{Kind: wire.SawMount, T: at + 10, Ref: ref, To: "visible"},
			wire.Sample{Kind: wire.SawMotion, T: at + 10, Ref: ref, Motion: &wire.Motion{ID: ref, Kind: "transition", Duration: 200, Iterations: 1, Tweens: []wire.Tween{{Property: "height"}}}},
			wire.Sample{Kind: wire.SawEnd, T: at + 210, Ref: ref, Trace: &wire.Trace{ID: ref, State: "finished"}},
			wire.Sample{Kind: wire.SawExam, Since: at + 10, T: at + 510, Exam: &exam},
			wire.Sample{Kind: wire.SawExam, Since: at + 10, T: at + 510, Ref: "button", Exam: &exam, Claim: &wire.Claim{Attribute: "aria-expanded", Before: "false", Now: "true", Controls: ref}},
			wire.Sample{Kind: wire.SawShift, T: at + 900, Shift: &wire.Shift{Score: 0.001}},
		)
		if second%10 == 0 {
			rec.Add(wire.Sample{Kind: wire.SawShift, T: at + 950, Shift: &wire.Shift{Score: 0.2}})
		}
		for i := range 60 {
			for n, was := range boxes {
				t := at + float64(i)*frame
				boxes[n] = wire.Box{X: 300 * math.Sin(t/float64(300+10*n)), W: 20, H: 20}
				rec.Add(wire.Sample{Kind: wire.SawBox, T: t, Ref: fmt.Sprint("e", n), Box: new(boxes[n]), Was: &was})
			}
		}
	}
	return rec
}

// BenchmarkLength shows that ten times the length costs ten times as much.
func BenchmarkLength(b *testing.B) {
	for _, minutes := range []int{1, 10} {
		rec := inUse(minutes)
		compile := func() wire.Timeline {
			return wire.Timeline{ID: "tl", Events: timeline.Compile(rec, 0, 0), Anomalies: anomaly.Find(rec)}
		}
		b.Run(fmt.Sprintf("compile/%dmin", minutes), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				compile()
			}
		})
		b.Run(fmt.Sprintf("save/%dmin", minutes), func(b *testing.B) {
			b.ReportAllocs()
			files, head := store.Store{Dir: b.TempDir()}, store.Head{Timeline: compile()}
			for b.Loop() {
				if err := files.Save(head, rec.Samples, nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
