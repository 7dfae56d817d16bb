package anomaly

import (
	"fmt"
	"slices"

	"layoutdelta/bridge/timeline"
	"layoutdelta/bridge/wire"
)

// visibility reports what was mounted or opened, has content, and cannot be seen half a second later.
func visibility(e *evidence) []wire.Anomaly { return append(unseen(e), vanishings(e)...) }

func unseen(e *evidence) (found []wire.Anomaly) {
	for _, sample := range e.exams {
		s := scene{sample.Exam}
		if s.Exam == nil || !s.appeared() && s.Ground != wire.WasWrapped || s.seen() {
			continue
		}
		leaf, has := s.witness()
		if !has {
			continue
		}
		v, veiled := s.veilOver(leaf)
		c := v.by.blame(v.property, s.Subject)
		if !veiled {
			// What a box clips is a matter of geometry.
			if cut := s.cutOf(leaf); !cut.gone || cut.by.ref() != "" {
				continue
			}
			v = s.displacer(leaf)
			c = v.by.blame(v.property, s.Subject)
			c.text += " puts it off screen"
		}
		if !e.meantUnseen(sample, leaf, v.by, v.property) {
			evidence := fmt.Sprintf("%s, unseen %dms later", s.opening(), timeline.Round(sample.T-timeline.Began(sample)))
			found = append(found, e.anomaly(wire.VisibilityAnomaly, sample, s.Subject, evidence, c))
		}
	}
	return found
}

// vanishings finds what fades in and is gone again in one step, as the classes of its transition go.
func vanishings(e *evidence) (found []wire.Anomaly) {
	const atOnce = 100
	for _, s := range e.appearances {
		if s.From != "visible" || s.To != "opacity: 0" || s.Kind != wire.SawVisibility {
			continue
		}
		var fade *timeline.Play
		for _, p := range e.animated[s.Ref] {
			if p.Start.T <= s.T+atOnce && slices.ContainsFunc(p.Start.Motion.Tweens, func(t wire.Tween) bool { return t.Property == "opacity" }) {
				fade = p
			}
		}
		if fade == nil || fade.End == nil || s.T-fade.End.T > sameTurn || e.actedBetween(fade.Start.T+30, s.T) {
			continue
		}
		// A framework's own timer may take the classes away a moment early.
		m, ran := fade.Start.Motion, fade.End.Trace.State == "finished" || fade.End.T-fade.Start.T > fade.Start.Motion.Duration/2
		entered := slices.ContainsFunc(between(e.appearances, fade.Start.T-2*sameTurn, fade.Start.T+atOnce), func(c *wire.Sample) bool {
			return c.Ref == s.Ref && (c.Kind == wire.SawMount || c.From == "display: none")
		})
		if ran && entered && m.Kind == "transition" && m.Pseudo == "" && m.Tweens[0].From == "0" {
			found = append(found, e.anomaly(wire.VisibilityAnomaly, s, s.Ref, "faded in, unseen once that ended", cause{"opacity: 0", s.Ref, "opacity"}))
		}
	}
	return found
}

// displacer finds the outermost layer that lies over the edge of the viewport, and what put it there.
func (s scene) displacer(leaf wire.Leaf) veil {
	result := veil{s.subject(), "position"}
	for _, l := range s.chain(leaf.Ref) {
		box := l.Node.Box
		var sides []string
		if box.X < -1 || box.X+box.W > s.Viewport.W+1 {
			sides = append(sides, "left", "right")
		}
		if box.Y < -1 || box.Y+box.H > s.Viewport.H+1 {
			sides = append(sides, "top", "bottom")
		}
		property := l.first("transform", "translate")
		if property == "" && l.style("position") != "" {
			property = l.first(sides...)
		}
		if len(sides) > 0 && property != "" {
			result = veil{l, property}
		}
		if l.style("position") == "fixed" {
			break
		}
	}
	return result
}
