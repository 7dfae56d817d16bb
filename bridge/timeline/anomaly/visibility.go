package anomaly

import (
	"fmt"

	"layoutdelta/bridge/timeline"
	"layoutdelta/bridge/wire"
)

// visibility reports what was mounted or opened, has content, and cannot be seen half a second later.
func visibility(e *evidence) (found []wire.Anomaly) {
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
