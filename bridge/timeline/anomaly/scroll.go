package anomaly

import (
	"fmt"
	"math"

	"layoutdelta/bridge/timeline"
	"layoutdelta/bridge/wire"
)

// leastCarry is how many pixels a scroll must move something for that to be more than a nudge.
const leastCarry = 16

// scrollLinked reports sticky and fixed elements that a scroll carries off, and watched ones that
// leave the view out of step with their scroller.
func scrollLinked(e *evidence) (found []wire.Anomaly) {
	for _, sample := range e.exams {
		s := scene{sample.Exam}
		if s.Exam == nil || s.Ground != wire.WasScrolled || s.Moved == nil || s.Scrolled == nil {
			continue
		}
		vertical := math.Abs(s.Scrolled.Dy) >= math.Abs(s.Scrolled.Dx)
		scrolled, moved := s.Scrolled.Dx, s.Moved.Dx
		if vertical {
			scrolled, moved = s.Scrolled.Dy, s.Moved.Dy
		}
		carried := math.Abs(moved) >= leastCarry && moved*scrolled < 0
		var c cause
		position := s.subject().style("position")
		switch {
		case position == "fixed" && carried:
			c = s.whyUnfixed()
		case position == "sticky" && carried && scrolled > 0:
			c = s.whyUnstuck(vertical)
		case position != "fixed" && position != "sticky" && s.Sign == "watched":
			c = s.whyOutOfStep(vertical, moved+scrolled)
		}
		if c.text != "" {
			evidence := fmt.Sprintf("%s, but a scroll of %d moved it %+d", s.subject().declaration("position"), timeline.Round(scrolled), timeline.Round(moved))
			if position != "fixed" && position != "sticky" {
				evidence = fmt.Sprintf("a scroll of %d moved it %+d, out of view", timeline.Round(scrolled), timeline.Round(moved))
			}
			found = append(found, e.anomaly(wire.ScrollLinkedIssue, sample, s.Subject, evidence, c))
		}
	}
	return found
}

func (s scene) ancestors() []layer {
	chain := s.chain(s.Subject)
	return chain[min(1, len(chain)):]
}

// whyUnfixed finds nothing for a bar that hides itself as the page scrolls.
func (s scene) whyUnfixed() cause {
	for _, l := range s.ancestors() {
		if property := l.trapsFixed(); property != "" && l.Node.Parent != "" && !s.subject().onTopLayer() {
			c := l.blame(property, "")
			c.text += " makes it the containing block"
			return c
		}
	}
	return cause{}
}

// whyUnstuck finds nothing for an element that has not reached its edge, or whose section has ended.
func (s scene) whyUnstuck(vertical bool) cause {
	subject, ancestors := s.subject(), s.ancestors()
	start, end, size, overflow := "left", "right", "width", "overflow-x"
	if vertical {
		start, end, size, overflow = "top", "bottom", "height", "overflow-y"
	}
	window := along(s.Viewport, vertical)
	if scroller, inner := s.Layers[s.Scroller]; inner {
		window = along(scroller.Node.Box, vertical)
	}
	own, edge := along(subject.Node.Box, vertical), window.from+pixels(subject.style(start))
	// One that sticks to the far edge is adrift while it lies beyond it.
	far := subject.style(start) == "" && subject.style(end) != ""
	if len(ancestors) == 0 || !far && own.from > edge-leastCarry || far && own.to < window.to+leastCarry {
		return cause{}
	}
	if subject.style(start) == "" && !far {
		if subject.first("top", "right", "bottom", "left") != "" {
			return cause{}
		}
		return cause{start + " is auto, so it has no edge to stick to", s.Subject, "position"}
	}
	// A cell sticks within its table.
	holder := ancestors[0]
	for i := 1; i < len(ancestors) && mentions(holder.style("display"), "table-"); i++ {
		holder = ancestors[i]
	}
	room := along(holder.Node.Box, vertical)
	if far && room.from+own.length() > window.to {
		return cause{}
	}
	for _, l := range ancestors {
		if l.ref() == s.Scroller || s.scrollsPage(l) {
			break
		}
		value := l.style(overflow)
		if value == "" || value == "clip" || l.Scroll == nil {
			continue
		}
		// A pane with a size of its own is the scroller that it is meant to stick in.
		sized := l.first(size, "max-"+size) != "" && along(l.Node.Box, vertical).length() <= window.length()+1
		pane := value != "hidden" && (sized || along(*l.Scroll, vertical).length() > along(l.Node.Box, vertical).length()+1)
		if pane || room.length() <= own.length()+1 {
			return cause{}
		}
		// Setting one axis makes the other auto.
		c := l.blame(overflow, "")
		if value == "auto" && l.style("overflow-x") == l.style("overflow-y") {
			c = cause{"overflow: auto on " + l.name(), l.ref(), "overflow-x overflow-y"}
		} else if value == "auto" && l.style("overflow-x") != "" {
			c = l.blame("overflow-x", "")
		}
		c.text += " makes it stick to that box, which does not scroll"
		return c
	}
	if far {
		return cause{}
	}
	if spill := holder.Scroll; spill != nil && holder.style(overflow) == "" && holder.style(size) != "" && along(*spill, vertical).length() > room.length()+window.length()/2 {
		c := holder.blame(size, "")
		c.text += " ends before its content, and so does the room to stick"
		return c
	}
	if room.length() <= own.length()+1 && own.length() < window.length() && !holder.Alike {
		return cause{fmt.Sprintf("its parent %s is no larger than it, so it has no room to stick", holder.name()), holder.ref(), ""}
	}
	if subject.style(size) == "" && own.length() >= window.length() && room.length() <= own.length()+1 && mentions(holder.style("display"), "flex", "grid") {
		return cause{fmt.Sprintf("%s stretches it to its own %s, so it has no room to stick", holder.name(), size), holder.ref(), "display"}
	}
	return cause{}
}

func (s scene) whyOutOfStep(vertical bool, slip float64) cause {
	own := along(s.subject().Node.Box, vertical)
	view := along(s.Viewport, vertical)
	if math.Abs(slip) < leastCarry || own.shared(view).length() > 0 {
		return cause{}
	}
	for _, l := range s.chain(s.Subject) {
		if position := l.style("position"); position == "fixed" || position == "sticky" {
			return cause{}
		}
		if property := l.first("transform", "translate", "top"); property != "" && l.Node.Parent != "" {
			c := l.blame(property, s.Subject)
			c.text += " changes as the page scrolls"
			return c
		}
	}
	return cause{"the layout above it changes as the page scrolls", s.Subject, ""}
}
