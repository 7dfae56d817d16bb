package anomaly

import (
	"cmp"
	"math"
	"slices"

	"layoutdelta/bridge/timeline"
	"layoutdelta/bridge/wire"
)

// sameTurn is how many milliseconds apart two things may appear and still be one action's doing.
const sameTurn = 700

// meantUnseen reports whether a page means a subject that has appeared not to be seen yet. by is what
// hides it, with property.
func (e *evidence) meantUnseen(sample *wire.Sample, leaf wire.Leaf, by layer, property string) bool {
	s, since := scene{sample.Exam}, timeline.Began(sample)
	chain := s.chain(leaf.Ref)
	if s.forReaders(leaf) || slices.ContainsFunc(chain, func(l layer) bool { return l.Restless }) {
		return true
	}
	// Many pages reveal things as they are scrolled to.
	if s.cutOf(leaf).away && property != "display" && leaf.Box.H >= 1 {
		return true
	}
	if slices.ContainsFunc(chain, layer.isCarousel) && !s.subject().isPopup() && !s.plainlyOpened() {
		return true
	}
	outer := by.ref() != "" && !s.within(by.ref(), s.Subject)
	other := e.showedOther(sample)
	if s.plainlyOpened() {
		// A page may keep a copy for another screen size, or mark an item inside a closed menu.
		return other && (outer || property == "display") || outer && by.isPopup() && s.subject().Alike
	}
	urgent := slices.ContainsFunc(s.inside(leaf.Ref), func(l layer) bool { return l.hasRole("alert", "alertdialog", "status") })
	inside := s.inside(leaf.Ref)
	switch {
	case s.Ground == wire.WasFilled && !e.submitted(since):
		return true // forms word their errors as one types, and show them later
	case s.Ground == wire.WasWrapped:
		// The state of a details element is judged by itself.
		return by.OnHover || by.hiddenByScript() || outer || s.Sign == "open" || s.Sign == "data-state" && !s.subject().isPopup() || !s.plainSign() || !e.prompted(since) || e.answered(sample)
	case outer && !other && e.prompted(since) && s.Ground == wire.WasMounted && s.subject().isDialog():
		return slices.ContainsFunc(inside, layer.saysClosed)
	case by.OnHover || !e.prompted(since):
		return true
	case s.Ground == wire.WasOpened:
		return outer || other
	case !outer && !urgent && by.hiddenByScript() && !slices.ContainsFunc(inside, layer.isPopup) && !namedNotice(by):
		return true // a link for a download, a copy to measure, a label that keeps a button's width
	case outer && urgent:
		return by.isPopup()
	case outer:
		return other || slices.ContainsFunc(s.chain(by.ref()), func(l layer) bool { return l.saysClosed() || l.isPopup() })
	case urgent:
		return false
	}
	return slices.ContainsFunc(inside, layer.saysClosed) || other && (property == "display" || slices.ContainsFunc(inside, layer.isPopup))
}

// submitted reports whether a click or a key, rather than typing, was the last thing before a time.
func (e *evidence) submitted(t float64) bool {
	heard := slices.DeleteFunc(slices.Clone(between(e.actions, t-actionReach, t+30)), func(s *wire.Sample) bool { return s.From == timeline.ByAgent })
	return len(heard) > 0 && heard[len(heard)-1].Name != "type"
}

// answered reports whether anything larger than an icon came, went or moved from an action until its exam.
func (e *evidence) answered(sample *wire.Sample) bool {
	const icon = 48
	changes := slices.Concat(e.changes(sample), ended(e.boxes(), timeline.Began(sample)-30, sample.T))
	return slices.ContainsFunc(changes, func(s *wire.Sample) bool {
		node := e.Node(s.Ref)
		box := cmp.Or(s.Box, &node.Box)
		return s.Kind != wire.SawText && (max(box.W, box.H) > icon || s.Kind != wire.SawBox && len(node.Text) > 2)
	})
}

// showedOther reports whether something else with text in it came into sight along with an exam's subject.
func (e *evidence) showedOther(sample *wire.Sample) bool {
	since := timeline.Began(sample)
	return slices.ContainsFunc(between(e.sights, since-sameTurn, since+sameTurn), func(other *wire.Sample) bool {
		if other.Exam == nil || sample.Exam != nil && other.Exam.Subject == sample.Exam.Subject || e.actedBetween(since, timeline.Began(other)) {
			return false
		}
		s := scene{other.Exam}
		came := s.subject().Appeared > 0 && math.Abs(s.subject().Appeared-since) <= sameTurn && !e.actedBetween(since, s.subject().Appeared)
		return came && slices.ContainsFunc(s.Leaves, func(leaf wire.Leaf) bool { return leaf.Text && s.sees(leaf) })
	})
}

// actedBetween reports whether a new action began between two times.
func (e *evidence) actedBetween(a, b float64) bool {
	return slices.ContainsFunc(between(e.actions, min(a, b)+1, max(a, b)), func(s *wire.Sample) bool {
		return s.Name == "press" || s.Name == "keydown" || s.From == timeline.ByAgent
	})
}
