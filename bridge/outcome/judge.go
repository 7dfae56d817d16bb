// Package outcome measures whether an agent's edit did what the user asked for.
package outcome

import (
	"maps"
	"math"
	"slices"
	"strings"

	"layoutdelta/bridge/wire"
)

// A free drag is only roughly meant, so that agents can keep to the project's spacing scale.
const (
	exactTolerance = 1
	dragTolerance  = 4
	maxEffects     = 12
)

// Judge compares the page after an edit with the page before it, and with what pick asked for.
func Judge(pick wire.Pick, before, after wire.Survey) wire.Outcome {
	if reason := Obstacle(before, after); reason != "" {
		return wire.Outcome{Verdict: wire.NotMeasured, Reason: reason}
	}
	p := pair(before, after)
	var outcome wire.Outcome
	asked := map[int]bool{}
	for i, target := range pick.Targets {
		if i >= len(before.Found) || i >= len(after.Found) || before.Found[i].Spot < 0 {
			return wire.Outcome{Verdict: wire.NotMeasured, Reason: wire.NotShown}
		}
		if p.closed(target, before.Found[i], after.Found[i]) {
			return wire.Outcome{Verdict: wire.NotMeasured, Reason: wire.Closed}
		}
		asked[before.Found[i].Spot] = true
		outcome.Targets = append(outcome.Targets, p.measure(target, before.Found[i], after.Found[i]))
	}
	outcome.Effects = p.effects(asked)
	outcome.Effects = outcome.Effects[:min(len(outcome.Effects), maxEffects)]
	outcome.Verdict = verdict(outcome)
	return outcome
}

// closed reports whether a node is missing because what it is in has closed, as the user or a reload
// may have made it. Nobody who is asked to move a node hides its parent.
func (p *pairing) closed(target wire.Target, was, now wire.Sighting) bool {
	parent := p.before.Spots[was.Spot].Parent
	folded := now.Hidden && target.Edit != nil && !target.Edit.Hidden && parent >= 0 && p.forward[parent] < 0
	return folded || (now.Spot < 0 && was.Popup > 0 && p.forward[was.Popup] < 0) || (now.Spot < 0 && p.scrolledAway(was.Spot))
}

func verdict(outcome wire.Outcome) wire.Verdict {
	for _, v := range []wire.Verdict{wire.Differs, wire.Matched, wire.Changed} {
		if slices.ContainsFunc(outcome.Targets, func(m wire.Measured) bool { return m.Verdict == v }) {
			return v
		}
	}
	return wire.Unchanged
}

// touched reports whether anything at all happened to one of the note's own nodes.
func touched(outcome wire.Outcome) bool { return slices.ContainsFunc(outcome.Targets, altered) }

// altered goes by the box alone for a live edit, since that is all the edit asked for.
func altered(m wire.Measured) bool {
	return m.Gone || m.Hidden || !still(m.Got.Dx, m.Got.Dy, m.Got.Dw, m.Got.Dh) || (m.Asked == nil && len(m.Changes) > 0)
}

func (p *pairing) measure(target wire.Target, was, now wire.Sighting) wire.Measured {
	m := wire.Measured{Node: node(p.before.Spots[was.Spot]), Asked: target.Edit, Hidden: now.Hidden, Gone: now.Spot < 0 && !now.Hidden}
	if now.Spot >= 0 {
		m.Node, m.Got = node(p.after.Spots[now.Spot]), p.shift(now.Spot)
		for _, name := range slices.Sorted(maps.Keys(now.Props)) {
			// A style that either side left out was the pointer's doing.
			if from, known := was.Props[name]; known && from != now.Props[name] {
				m.Changes = append(m.Changes, wire.Change{Name: name, From: from, To: now.Props[name]})
			}
		}
	}
	matched := false
	switch {
	case target.Edit == nil:
		m.Verdict = wire.Unchanged
		if altered(m) {
			m.Verdict = wire.Changed
		}
		return m
	case target.Edit.Hidden:
		matched = now.Spot < 0
	case now.Spot >= 0:
		matched, m.Basis = p.landed(*target.Edit, now.Spot)
		asked, inner, basis := target.Edit.Delta, slid(was, now), wire.ByContent
		if held := restuck(was, now, m.Got); !still(held.Dx, held.Dy) {
			inner, basis = held, wire.ByStop
		}
		// A popup that an edit makes larger is placed anew, which may undo the move on the screen.
		if placed := p.shift(now.Popup); now.Popup > 0 && !still(placed.Dw, placed.Dh) && still(inner.Dx, inner.Dy) {
			inner, basis = wire.Delta{Dx: -placed.Dx, Dy: -placed.Dy}, wire.ByParent
		}
		if !matched && still(asked.Dw, asked.Dh) && !still(inner.Dx, inner.Dy) {
			m.Got, m.Basis = wire.Delta{Dx: m.Got.Dx + inner.Dx, Dy: m.Got.Dy + inner.Dy}, basis
			matched = near(*target.Edit, true, asked.Dx, m.Got.Dx) && near(*target.Edit, false, asked.Dy, m.Got.Dy)
		}
	}
	m.Verdict = wire.Differs
	if matched {
		m.Verdict = wire.Matched
	}
	return m
}

// slid is how far a node's content has moved inside it, as padding or alignment makes it.
func slid(was, now wire.Sighting) wire.Delta {
	if was.Content == nil || now.Content == nil {
		return wire.Delta{}
	}
	// Other words lie elsewhere without having moved.
	if d := now.Content.Since(*was.Content); still(d.Dw, d.Dh) {
		return d
	}
	return wire.Delta{}
}

// restuck is how much further than got a sticky node has moved while it is stuck.
func restuck(was, now wire.Sighting, got wire.Delta) (d wire.Delta) {
	if was.Stop == nil || now.Stop == nil {
		return d
	}
	if dx := now.Stop.Dx - was.Stop.Dx; !still(dx) {
		d.Dx = dx - got.Dx
	}
	if dy := now.Stop.Dy - was.Stop.Dy; !still(dy) {
		d.Dy = dy - got.Dy
	}
	return d
}

// near reports whether a figure on one axis is close enough to the one that edit asked for.
func near(edit wire.Edit, horizontal bool, asked, got float64) bool {
	tolerance := float64(dragTolerance)
	snapped := slices.ContainsFunc(edit.Snaps, func(s wire.Snap) bool { return s.Edge.Horizontal() == horizontal })
	if snapped || (edit.Nudged && !still(asked)) {
		tolerance = exactTolerance
	}
	return math.Abs(asked-got) <= tolerance
}

// landed reports whether the node at spot b is where edit put it, and on what basis if not by its
// figures alone.
func (p *pairing) landed(edit wire.Edit, b int) (bool, wire.Basis) {
	asked, got := edit.Delta, p.shift(b)
	// A move that is smaller than the tolerance must still be made, and the right way.
	if still(got.Dx, got.Dy, got.Dw, got.Dh) || (still(asked.Dw, asked.Dh) && !p.heads(asked, b)) {
		return false, ""
	}
	// A size that the user left alone is the layout's to change; the outcome still reports it.
	if (!still(asked.Dw) && !near(edit, true, asked.Dw, got.Dw)) || (!still(asked.Dh) && !near(edit, false, asked.Dh, got.Dh)) {
		if p.linedUp(edit, b, true, got.Dw) && p.linedUp(edit, b, false, got.Dh) {
			return true, wire.ByEdges
		}
		return false, ""
	}
	// Which corner stays put in a resize is the layout's choice too.
	x := near(edit, true, asked.Dx, got.Dx) || (!still(asked.Dw) && (still(asked.Dx) || still(asked.Dx+asked.Dw)))
	y := near(edit, false, asked.Dy, got.Dy) || (!still(asked.Dh) && (still(asked.Dy) || still(asked.Dy+asked.Dh)))
	carried, pushed := p.shift(p.carrier(b)), p.pushed(b)
	switch {
	case x && y:
		return true, ""
	case (x || (!still(asked.Dx) && p.linedUp(edit, b, true, got.Dx))) && (y || (!still(asked.Dy) && p.linedUp(edit, b, false, got.Dy))):
		return true, wire.ByEdges
	case p.between(edit, b):
		return true, wire.ByOrder
	case near(edit, true, asked.Dx, got.Dx-carried.Dx) && near(edit, false, asked.Dy, got.Dy-carried.Dy):
		return true, wire.ByParent
	case (x || centred(asked.Dx, asked.Dw, got.Dx-carried.Dx, got.Dw-carried.Dw)) && (y || centred(asked.Dy, asked.Dh, got.Dy-carried.Dy, got.Dh-carried.Dh)):
		return true, wire.ByParent
	case near(edit, true, asked.Dx, got.Dx-pushed.Dx) && near(edit, false, asked.Dy, got.Dy-pushed.Dy):
		return true, wire.ByNeighbour
	}
	return false, ""
}

// centred reports whether, on an axis that the edit left alone, a node has only kept to the middle of
// its parent as one of them changed size. moved and grew are measured against that parent.
func centred(askedMove, askedSize, moved, grew float64) bool {
	return still(askedMove, askedSize, moved+grew/2)
}

// pushed is how far the sibling before spot b has carried it along the flow, as it does when another
// note's edit lands at the same time.
func (p *pairing) pushed(b int) wire.Delta {
	spots, carried := p.after.Spots, p.shift(p.carrier(b))
	for before := b - 1; before > spots[b].Parent; before-- {
		if spots[before].Parent != spots[b].Parent {
			continue
		}
		if d := p.shift(before); spots[before].Box.At(wire.Bottom) <= spots[b].Box.Y+noise {
			carried.Dy = d.Dy + d.Dh
		} else {
			carried.Dx = d.Dx + d.Dw
		}
		break
	}
	return carried
}

// heads reports whether the node at spot b went the way asked, in the page or in its parent.
func (p *pairing) heads(asked wire.Delta, b int) bool {
	got, carried := p.shift(b), p.shift(p.carrier(b))
	along := func(dx, dy float64) bool { return dx*asked.Dx+dy*asked.Dy > noise*math.Hypot(asked.Dx, asked.Dy) }
	return along(got.Dx, got.Dy) || along(got.Dx-carried.Dx, got.Dy-carried.Dy)
}

// linedUp reports whether, on one axis, the node changed and now meets an edge that it was snapped
// to. An axis that the edit left alone has nothing to meet.
func (p *pairing) linedUp(edit wire.Edit, b int, horizontal bool, change float64) bool {
	if d := edit.Delta; (horizontal && still(d.Dx, d.Dw)) || (!horizontal && still(d.Dy, d.Dh)) {
		return true
	}
	return !still(change) && slices.ContainsFunc(edit.Snaps, func(s wire.Snap) bool {
		to := p.now(s.To)
		return s.Edge.Horizontal() == horizontal && to >= 0 &&
			math.Abs(p.after.Spots[b].Box.At(s.Edge)-p.after.Spots[to].Box.At(s.ToEdge)) <= exactTolerance
	})
}

// between reports whether the node has taken the place among its siblings that it was dragged to.
// The gaps there are the layout's, so the figures will differ from the drag's: by no more than the
// size of the node or a neighbour, and only if a neighbour has made way.
func (p *pairing) between(edit wire.Edit, b int) bool {
	box, got := p.after.Spots[b].Box, p.shift(b)
	w, h, madeWay := box.W, box.H, false
	start, end := wire.Top, wire.Bottom
	if math.Abs(edit.Delta.Dx) > math.Abs(edit.Delta.Dy) {
		start, end = wire.Left, wire.Right
	}
	for _, neighbour := range []*wire.Node{edit.After, edit.Before} {
		if neighbour == nil {
			continue
		}
		at := p.now(*neighbour)
		if at < 0 {
			return false
		}
		first, second := p.after.Spots[at].Box, box
		if neighbour == edit.Before {
			first, second = second, first
		}
		if first.At(end) > second.At(start)+exactTolerance {
			return false
		}
		theirs, carried := p.shift(at), p.shift(p.carrier(at))
		madeWay = madeWay || !still(theirs.Dx-carried.Dx, theirs.Dy-carried.Dy)
		w, h = max(w, p.after.Spots[at].Box.W), max(h, p.after.Spots[at].Box.H)
	}
	return madeWay && math.Abs(edit.Delta.Dx-got.Dx) <= w && math.Abs(edit.Delta.Dy-got.Dy) <= h
}

// now finds, in the later survey, a node that the note names. Its ref is of no use if the page was
// loaded again while the note was queued.
func (p *pairing) now(n wire.Node) int {
	a := slices.IndexFunc(p.before.Spots, func(s wire.Spot) bool { return s.Ref == n.Ref })
	if a < 0 {
		alike := func(s wire.Spot) bool {
			return s.Kind == n.Kind && s.Class == n.Anchors.Class && strings.HasPrefix(n.Text, s.Text) && still(s.Box.W-n.Box.W, s.Box.H-n.Box.H)
		}
		if a = slices.IndexFunc(p.before.Spots, alike); a < 0 || slices.ContainsFunc(p.before.Spots[a+1:], alike) {
			return unpaired
		}
	}
	return p.forward[a]
}
