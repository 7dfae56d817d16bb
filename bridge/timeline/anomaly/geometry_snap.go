package anomaly

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"layoutdelta/bridge/timeline"
	"layoutdelta/bridge/wire"
)

// distance is how far apart two computed values are, in pixels or in hundredths.
func distance(property, a, b string) (sum float64) {
	numbers := func(value string) []float64 {
		if value == "none" {
			return map[string][]float64{"transform": {1, 0, 0, 1, 0, 0}, "scale": {1}}[property]
		}
		return timeline.Numbers(value)
	}
	from, to := numbers(a), numbers(b)
	for i := range max(len(from), len(to)) {
		step := math.Abs(append(from, make([]float64, len(to))...)[i] - append(to, make([]float64, len(from))...)[i])
		if property == "opacity" || property == "scale" || property == "transform" && len(to) == 6 && i < 4 {
			step *= 100
		}
		sum += step
	}
	return sum
}

var placing = strings.Fields("transform translate scale opacity left right top bottom width height max-height margin-left margin-top")

func snapsAfterAnimations(e *evidence) (found []wire.Anomaly) {
	const leastTravel = 8
	for _, play := range e.plays {
		m := play.Start.Motion
		returns := strings.HasPrefix(m.Direction, "alternate") && int(m.Iterations)%2 == 0
		if play.Rest == nil || m.Fill == "forwards" || m.Fill == "both" || returns || m.Iterations > 1 || m.Pseudo != "" {
			continue
		}
		drawn := play.Rest.Trace.Tweens
		// What fades out and stays out of sight, as a ripple does, may go back where it likes.
		if slices.ContainsFunc(drawn, func(t wire.Tween) bool {
			return t.Property == "opacity" && t.After == "0" && pixels(t.From) > pixels(t.To)
		}) {
			continue
		}
		for i, t := range drawn[:min(len(drawn), len(m.Tweens))] {
			declared := m.Tweens[i]
			if !slices.Contains(placing, t.Property) || declared.From == declared.To || strings.Contains(declared.From+declared.To, "rotate") || t.After == "auto" {
				continue
			}
			travel, jump := distance(t.Property, t.From, t.To), distance(t.Property, t.To, t.After)
			if travel > leastTravel && jump > travel/2 && distance(t.Property, t.From, t.After) < jump {
				evidence := fmt.Sprintf("%s snapped back to %s as %s ended at %s", timeline.Word(t.Property), timeline.Value(t.After), timeline.Title(m), timeline.Value(declared.To))
				c := cause{"its fill is " + timeline.Word(m.Fill) + ", not forwards", play.Start.Ref, ""}
				if m.Kind == "keyframes" {
					c = cause{"animation-fill-mode: " + timeline.Word(m.Fill), play.Start.Ref, "animation-name"}
				}
				found = append(found, e.anomaly(wire.GeometryAnomaly, play.Rest, play.Start.Ref, evidence, c))
				break
			}
		}
	}
	return found
}

// snapsAfterScripts finds a steady move that a script undoes in one step. Loops and drags do so on purpose.
func snapsAfterScripts(e *evidence) (found []wire.Anomaly) {
	const leastTravel, leastSteps = 24, 4
	for _, track := range e.Tracks(0) {
		first, last := track.First(), track.Last()
		if first.Kind != wire.SawBox || track.Animated || len(track.Samples) < leastSteps || timeline.Size(*first.Was) != timeline.Size(*last.Box) {
			continue
		}
		path := track.Path()
		reach := func(i int) float64 { return math.Hypot(path[i].Dx, path[i].Dy) }
		peak := len(path) - 2
		steady := reach(peak) > leastTravel && reach(peak+1) < 1 && reach(0) < reach(peak)/2
		for i := 1; steady && i <= peak; i++ {
			steady = reach(i) >= reach(i-1)
		}
		if !steady || (layer{wire.Layer{Node: e.Node(first.Ref)}}).isCarousel() || e.dragging(first.T, last.T) {
			continue
		}
		evidence := "it moved " + timeline.Move(path[peak].Dx, path[peak].Dy) + ", then snapped back in one frame"
		found = append(found, e.anomaly(wire.GeometryAnomaly, last, first.Ref, evidence, cause{"the script that moved it did not keep its last position", first.Ref, ""}))
	}
	return found
}

// dragging reports whether a pointer may have been down, or the content rearranged, as a move ended.
func (e *evidence) dragging(from, to float64) bool {
	actions := between(e.actions, from-actionReach, from)
	held := len(actions) > 0 && (actions[len(actions)-1].Name == "press" || actions[len(actions)-1].Name == string(wire.Drag))
	return held || len(between(e.appearances, to-40, to+40)) > 0
}
