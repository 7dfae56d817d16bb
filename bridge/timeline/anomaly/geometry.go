package anomaly

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"layoutdelta/bridge/timeline"
	"layoutdelta/bridge/wire"
)

// geometry reports content with no size, content cut off where no scroll reaches it, and things that
// snap back as their animation ends.
func geometry(e *evidence) []wire.Anomaly {
	return slices.Concat(clipped(e), snapsAfterAnimations(e), snapsAfterScripts(e))
}

func clipped(e *evidence) (found []wire.Anomaly) {
	for _, sample := range e.exams {
		s := scene{sample.Exam}
		if s.Exam == nil || !s.appeared() && s.Ground != wire.WasWatched && s.Ground != wire.WasMoved && s.Ground != wire.WasWrapped {
			continue
		}
		evidence, c := "", cause{}
		if s.seen() {
			if evidence, c = s.partlyCut(); evidence == "" && s.Ground != wire.WasMoved {
				evidence, c = s.collapsed()
			}
		} else if s.appeared() || s.Ground == wire.WasWrapped {
			evidence, c = e.whollyCut(sample)
		}
		if evidence != "" {
			found = append(found, e.anomaly(wire.GeometryAnomaly, sample, s.Subject, s.opening()+", "+evidence, c))
		}
	}
	return found
}

func (e *evidence) whollyCut(sample *wire.Sample) (string, cause) {
	s := scene{sample.Exam}
	leaf, has := s.witness()
	if _, veiled := s.veilOver(leaf); !has || veiled {
		return "", cause{}
	}
	cut := s.cutOf(leaf)
	if leaf.Box.W < 1 || leaf.Box.H < 1 {
		cut.by, cut.vertical = s.layer(leaf.Ref), leaf.Box.H < 1
	}
	if cut.by.ref() == "" || e.meantUnseen(sample, leaf, cut.by, "overflow") && !s.strays(cut) || s.meantCut(leaf, cut) {
		return "", cause{}
	}
	if along(cut.by.Node.Box, cut.vertical).length() >= 1 {
		return "all of it is cut off, and no scroll reaches it", s.clipper(cut)
	}
	return "it has content but is " + timeline.Size(cut.by.Node.Box), s.flattener(cut, s.Subject)
}

// flattener finds what leaves a clipping box with no size, as the cause of a fault of subject's.
func (s scene) flattener(c cut, subject string) cause {
	side := "width"
	if c.vertical {
		side = "height"
	}
	for _, l := range []layer{c.by, s.layer(c.by.Node.Parent)} {
		if c.vertical && mentions(" "+l.style("grid-template-rows"), " 0fr") {
			return l.blame("grid-template-rows", subject)
		}
	}
	property := c.by.first("max-"+side, side)
	if size := timeline.Numbers(c.by.style(side)); len(size) == 1 && size[0] == 0 {
		property = side
	}
	if property == "" {
		return cause{fmt.Sprintf("nothing gives %s a %s", c.by.name(), side), c.by.ref(), "overflow"}
	}
	return c.by.blame(property, subject)
}

// strays reports whether the subject floats outside an ancestor that is itself in plain sight.
func (s scene) strays(c cut) bool {
	return s.subject().floats() && s.subject().isPopup() && !s.subject().saysClosed() && !s.within(c.by.ref(), s.Subject) &&
		along(c.by.Node.Box, c.vertical).length() >= 1
}

func (s scene) clipper(c cut) cause {
	property := "overflow-x"
	if c.vertical {
		property = "overflow-y"
	}
	if c.by.style(property) == "" {
		property = "contain"
	}
	// An opened section is meant to clip as it unfolds, and it is its limit that is wrong.
	if limit := c.by.style("max-height"); c.vertical && limit != "" && math.Abs(pixels(limit)-c.by.Node.Box.H) < 1 && s.within(c.by.ref(), s.Subject) {
		return c.by.blame("max-height", s.Subject)
	}
	blamed := c.by.blame(property, "")
	blamed.text += " (" + timeline.Size(c.by.Node.Box) + ")"
	return blamed
}

func (s scene) partlyCut() (string, cause) {
	var worst cut
	var witness wire.Leaf
	for _, leaf := range s.Leaves {
		if _, veiled := s.veilOver(leaf); veiled || !leaf.Text || s.forReaders(leaf) {
			continue
		}
		// The box of a line of text is taller than its letters.
		const slack = 6
		if cut := s.cutOf(leaf); cut.lost > max(slack, worst.lost) && !s.meantCut(leaf, cut) {
			worst, witness = cut, leaf
		}
	}
	if worst.lost == 0 {
		return "", cause{}
	}
	evidence := "its text is cut off, and no scroll reaches it"
	if worst.by.ref() != "" {
		return evidence, s.clipper(worst)
	}
	if chain := s.inside(witness.Ref); worst.vertical && s.subject().Node.Box.H > s.Viewport.H && slices.ContainsFunc(chain, layer.floats) {
		return evidence, cause{fmt.Sprintf("it is %s in a viewport of %s, and does not scroll", timeline.Size(s.subject().Node.Box), timeline.Size(s.Viewport)), s.Subject, "position"}
	}
	v := s.displacer(witness)
	c := v.by.blame(v.property, s.Subject)
	c.text += " puts it over the edge of the viewport"
	return evidence, c
}

// meantCut reports whether clipping is how the page shortens text, or shows a part of a long row.
func (s scene) meantCut(leaf wire.Leaf, c cut) bool {
	chain := s.chain(leaf.Ref)
	if at := slices.IndexFunc(chain, func(l layer) bool { return l.ref() == c.by.ref() }); at >= 0 {
		chain = chain[:at+1]
	}
	subject, inner := s.subject(), s.within(c.by.ref(), s.Subject) && c.by.ref() != s.Subject
	popup := subject.floats() && !subject.Alike
	// Tracks, swiped rows and peeking drawers are moved partly out of sight on purpose.
	if s.Ground == wire.WasMoved && (c.gone || s.within(c.by.ref(), s.Subject) || along(subject.Node.Box, c.vertical).length() > 0.9*along(c.by.Node.Box, c.vertical).length()) {
		return true
	}
	for _, l := range chain {
		outer := s.within(s.Subject, l.ref())
		slides := l.Alike && l.ref() != c.by.ref() && (!c.vertical || l.floats() || l.style("transform") != "")
		switch {
		case l.Restless, l.first("text-overflow", "-webkit-line-clamp", "mask-image") != "":
			return true
		case (l.isCarousel() || slides && (outer || c.by.ref() == s.Subject)) && (!popup || inner || c.by.ref() == s.Subject && !c.vertical):
			return true
		case !outer && (l.saysClosed() || l.floats() && c.gone && s.seen()):
			return true
		}
	}
	if scroll := c.by.Scroll; scroll != nil && along(*scroll, c.vertical).from != 0 && !popup {
		return true // a script scrolls it
	}
	shut := along(c.by.Node.Box, c.vertical).length() < 1
	switch {
	case !s.seen():
		return false
	case inner && s.plainlyOpened():
		return !c.vertical || c.by.Node.Parent != s.Subject || shut && (c.by.Alike || len(s.Leaves) > 4)
	case inner:
		return !c.vertical || shut || c.by.style("height") == ""
	}
	// A teaser has a greatest height, and a button for the rest.
	return c.by.ref() == s.Subject && s.Ground != wire.WasOpened && c.by.style("max-height") != ""
}

// collapsed finds a subject whose content shows only because it spills out of a box with no height.
func (s scene) collapsed() (string, cause) {
	subject := s.subject()
	leaf, has := s.witness()
	if !has || subject.Node.Box.H-2*pixels(subject.style("border-top-width")) >= 1 || strings.HasPrefix(subject.style("display"), "inline") {
		return "", cause{}
	}
	evidence := "it has content but is " + timeline.Size(subject.Node.Box)
	paints := subject.first("background-color", "background-image", "border-top-width") != ""
	inside := s.inside(leaf.Ref)
	for _, l := range slices.Backward(inside[:max(0, len(inside)-1)]) {
		if l.floats() || l.style("float") != "" {
			if !paints || l.style("position") == "fixed" {
				return "", cause{}
			}
			c := l.blame(l.first("float", "position"), "")
			c.text += " takes its content out of the flow"
			return evidence, c
		}
	}
	if property := subject.first("max-height", "height"); property != "" && !subject.floats() && s.appeared() {
		return evidence, subject.blame(property, s.Subject)
	}
	return "", cause{}
}

func pixels(length string) float64 { return append(timeline.Numbers(length), 0)[0] }
