package anomaly

import (
	"cmp"
	"fmt"
	"slices"

	"layoutdelta/bridge/timeline"
	"layoutdelta/bridge/wire"
)

// stacking reports a focused or just-opened element that something else covers.
func stacking(e *evidence) (found []wire.Anomaly) {
	for _, sample := range e.exams {
		s := scene{sample.Exam}
		if s.Exam != nil && s.Ground == wire.WasClosed && e.prompted(timeline.Began(sample)) {
			c := cause{"opacity: 0, with no pointer-events: none", s.Subject, "opacity"}
			found = append(found, e.anomaly(wire.StackingAnomaly, sample, s.Subject, "faded out, but covers the page and takes its clicks", c))
		}
		if s.Exam == nil || !s.appeared() && s.Ground != wire.WasWatched && s.Ground != wire.WasFocused {
			continue
		}
		for _, leaf := range s.Leaves {
			cover, covered := s.coverOf(leaf)
			if !covered || !s.sees(leaf) || s.meantCovered(leaf, cover, timeline.Began(sample)) {
				continue
			}
			evidence := fmt.Sprintf("%s, covered by %s", s.opening(), cover.name())
			if !cover.paints() && !cover.has(":text") {
				evidence += ", which is transparent but takes the clicks"
			}
			found = append(found, e.anomaly(wire.StackingAnomaly, sample, s.Subject, evidence, s.whyBelow(leaf, cover)))
			break
		}
	}
	return found
}

func (l layer) paints() bool {
	const dimming = 0.25
	object := slices.Contains([]string{"img", "video", "canvas", "iframe", "input", "select", "textarea"}, l.Node.Kind)
	// A gradient with a see-through end only fades what is under it.
	image := l.style("background-image") != "" && !mentions(l.style("background-image"), "rgba(", " / ")
	return l.style("opacity") != "0" && (object || image || l.onTopLayer() || alpha(l.style("background-color")) >= dimming || l.style("backdrop-filter") != "")
}

// coverOf is the topmost thing over a leaf that can be seen, else an unseen sheet over a popup.
func (s scene) coverOf(leaf wire.Leaf) (layer, bool) {
	for _, ref := range leaf.Over {
		faded := slices.ContainsFunc(s.chain(ref), func(l layer) bool { return l.style("opacity") == "0" })
		// Text that shows through something with a ground of its own lies on top of it.
		writes := s.layer(ref).has(":text") && s.appeared() && s.subject().floats() && s.subject().paints()
		if (s.layer(ref).paints() || writes) && !faded {
			return s.layer(ref), true
		}
	}
	if len(leaf.Over) == 0 {
		return layer{}, false
	}
	top, subject := s.layer(leaf.Over[0]), s.subject()
	usable := s.appeared() && subject.floats() && subject.isPopup() && !subject.hasRole("tooltip")
	return top, usable && top.floats() && !s.within(s.Subject, top.ref()) && slices.ContainsFunc(s.inside(leaf.Ref), func(l layer) bool {
		return slices.Contains([]string{"a", "button", "input", "select"}, l.Node.Kind) || l.hasRole("menuitem", "option")
	})
}

// apart returns the layers of a chain that another element is not inside.
func (s scene) apart(ref, other string) []layer {
	return slices.DeleteFunc(s.chain(ref), func(l layer) bool { return s.within(other, l.ref()) })
}

// meantCovered reports whether being covered is the ordinary lot of the subject.
func (s scene) meantCovered(leaf wire.Leaf, cover layer, since float64) bool {
	ours, theirs := s.apart(leaf.Ref, cover.ref()), s.apart(cover.ref(), leaf.Ref)
	subject := s.subject()
	if len(ours) > 0 && len(theirs) > 0 {
		// Slides, cards in a pile and toasts lie on each other.
		a, b := ours[len(ours)-1], theirs[len(theirs)-1]
		if a.Alike && b.Alike && a.floats() && b.floats() && !a.isDialog() || slices.ContainsFunc(ours, layer.isCarousel) && !subject.isPopup() {
			return true
		}
	}
	// Captions and scrims lie on pictures.
	if s.appeared() && !leaf.Text && !slices.ContainsFunc(s.inside(leaf.Ref), layer.isPopup) && s.layer(leaf.Ref).isPicture() {
		return true
	}
	const together = 120
	newer := slices.ContainsFunc(theirs, func(l layer) bool { return l.Appeared > 0 && l.Appeared >= since-together })
	backdrop := slices.ContainsFunc(theirs, func(l layer) bool {
		return l.onTopLayer() || l.style("position") == "fixed" && l.Node.Box.W >= 0.9*s.Viewport.W && l.Node.Box.H >= 0.9*s.Viewport.H
	})
	popup := slices.ContainsFunc(theirs, func(l layer) bool { return l.floats() && l.isPopup() })
	pinned := slices.ContainsFunc(theirs, func(l layer) bool { return l.style("position") == "fixed" || l.style("position") == "sticky" })
	inside := s.inside(leaf.Ref)
	floating := slices.ContainsFunc(inside, func(l layer) bool {
		return l.floats() && (l.ref() == s.Subject && !l.Alike || l.isPopup() || l.Node.Parent == s.Subject && subject.Node.Box.H < 1)
	})
	switch {
	case s.Ground == wire.WasWatched:
		return backdrop || popup || pinned && !floating
	case s.Ground == wire.WasFocused:
		return backdrop || popup || newer || !pinned
	case floating && newer:
		// A dialog may be under the very backdrop that came with it.
		bare := backdrop && cover.Node.Box.W >= 0.9*s.Viewport.W && alpha(cover.style("background-color")) < 1 && !cover.onTopLayer()
		return !bare || !slices.ContainsFunc(inside, layer.isDialog)
	case floating:
		// A badge, or a pinned bar that has changed its class, is no popup.
		return !slices.ContainsFunc(inside, layer.isPopup) && (backdrop && s.Ground == wire.WasShown || !s.plainlyOpened() && subject.Appeared == 0 || pinned && subject.style("position") != "fixed" && subject.Node.Box.W < 60)
	default:
		return newer || backdrop || popup || pinned || !s.plainlyOpened() && (subject.Appeared == 0 || subject.Alike) || alpha(cover.style("background-color")) < 1
	}
}

// context returns the property, if any, by which a layer stacks its descendants among themselves.
func (s scene) context(l layer) string {
	if property := cmp.Or(l.trapsFixed(), l.first("opacity", "isolation", "mix-blend-mode", "clip-path", "mask-image"), l.held("opacity")); property != "" {
		return property
	}
	switch {
	case mentions(l.style("will-change"), "opacity"):
		return "will-change"
	case s.ranked(l):
		return "z-index"
	case l.style("position") == "fixed" || l.style("position") == "sticky":
		return "position"
	}
	return ""
}

// ranked reports whether a layer has a z-index that counts.
func (s scene) ranked(l layer) bool {
	return l.style("z-index") != "" && (l.style("position") != "" || mentions(s.layer(l.Node.Parent).style("display"), "flex", "grid"))
}

// outermost is the last stacking context in a chain, which is the one that competes.
func (s scene) outermost(chain []layer) (layer, bool) {
	for _, l := range slices.Backward(chain) {
		if s.context(l) != "" {
			return l, true
		}
	}
	return layer{}, false
}

func (s scene) whyBelow(leaf wire.Leaf, cover layer) cause {
	ours, theirs := s.apart(leaf.Ref, cover.ref()), s.apart(cover.ref(), leaf.Ref)
	if at := slices.IndexFunc(theirs, layer.onTopLayer); at >= 0 {
		return cause{theirs[at].name() + " is in the top layer, above every z-index", theirs[at].ref(), ""}
	}
	own := s.subject()
	for _, l := range s.inside(leaf.Ref) {
		if l.floats() || l.style("z-index") != "" {
			own = l
		}
	}
	rival, ranks := s.outermost(theirs)
	if !ranks {
		rival = cover
	}
	if trap, trapped := s.outermost(ours); trapped && trap.ref() != own.ref() && s.within(own.ref(), trap.ref()) {
		c := trap.blame(s.context(trap), "")
		c.text += " makes a stacking context that traps its " + own.declaration("z-index")
		return c
	}
	switch {
	case own.style("z-index") != "" && !s.ranked(own):
		return cause{own.declaration("z-index") + " does nothing with position: static", own.ref(), "z-index"}
	case own.style("z-index") == rival.style("z-index"):
		return cause{fmt.Sprintf("both have %s, and %s comes later", own.declaration("z-index"), rival.name()), own.ref(), own.first("z-index", "position")}
	case own.style("z-index") == "":
		return cause{fmt.Sprintf("it has no z-index, and %s has %s", rival.name(), rival.declaration("z-index")), rival.ref(), "z-index"}
	}
	return cause{fmt.Sprintf("its %s is below the %s of %s", own.declaration("z-index"), rival.declaration("z-index"), rival.name()), own.ref(), "z-index"}
}
