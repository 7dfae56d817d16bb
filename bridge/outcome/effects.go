package outcome

import (
	"cmp"
	"math"
	"slices"

	"layoutdelta/bridge/wire"
)

// noise is the largest difference that is only rounding.
const noise = 0.5

var effectOrder = []wire.EffectKind{wire.Overflows, wire.Overlaps, wire.Wraps, wire.Went, wire.Came, wire.Moved, wire.Resized}

// Diff lists what differs between two surveys, faults first.
func Diff(before, after wire.Survey) []wire.Effect { return pair(before, after).effects(nil) }

func still(values ...float64) bool {
	return !slices.ContainsFunc(values, func(v float64) bool { return math.Abs(v) > noise })
}

func node(s wire.Spot) wire.Node {
	return wire.Node{Ref: s.Ref, Kind: s.Kind, Box: s.Box, Text: s.Text, Anchors: wire.Anchors{ID: s.Name, Class: s.Class}}
}

// shift is how the node at spot b of the later survey has changed; nothing, if it is new.
func (p *pairing) shift(b int) wire.Delta {
	if b < 0 || p.back[b] < 0 {
		return wire.Delta{}
	}
	return p.after.Spots[b].Box.Since(p.before.Spots[p.back[b]].Box)
}

// carrier is the nearest ancestor of spot b that was there before.
func (p *pairing) carrier(b int) int {
	for b = p.after.Spots[b].Parent; b >= 0 && p.back[b] < 0; {
		b = p.after.Spots[b].Parent
	}
	return b
}

// effects leaves out the moves of the spots in asked, which are of the earlier survey.
func (p *pairing) effects(asked map[int]bool) []wire.Effect {
	var effects []wire.Effect
	children := families(p.after)
	turning := p.turning(asked)
	for b, now := range p.after.Spots {
		a := p.back[b]
		if now.Parent >= 0 && turning[now.Parent] {
			turning[b] = true
			continue
		} else if a < 0 {
			// What lies beyond the edge of the earlier survey is not new.
			if up := now.Parent; up >= 0 && p.back[up] >= 0 && !p.before.Spots[p.back[up]].Cut {
				effects = append(effects, wire.Effect{Kind: wire.Came, Node: node(now)})
			}
			continue
		}
		was, d := p.before.Spots[a], p.shift(b)
		// What spills out of a node spills out of its ancestors too.
		if p.overflows(b) && !turning[b] && !slices.ContainsFunc(children[b], p.overflows) {
			effects = append(effects, wire.Effect{Kind: wire.Overflows, Node: node(now)})
		}
		wraps := now.Lines > was.Lines && was.Lines > 0
		if wraps {
			effects = append(effects, wire.Effect{Kind: wire.Wraps, Node: node(now)})
		}
		if still(d.Dx, d.Dy, d.Dw, d.Dh) || (!asked[a] && p.reused(b)) {
			continue
		}
		carried := p.shift(p.carrier(b))
		alone := !still(d.Dx-carried.Dx, d.Dy-carried.Dy)
		if alone || !still(d.Dw, d.Dh) {
			effects = append(effects, p.overlaps(b, children)...)
		}
		switch {
		case asked[a]:
		case alone && !still(d.Dx, d.Dy):
			effects = append(effects, wire.Effect{Kind: wire.Moved, Node: node(now), Delta: d})
		case !still(d.Dw, d.Dh) && !wraps:
			effects = append(effects, wire.Effect{Kind: wire.Resized, Node: node(now), Delta: wire.Delta{Dw: d.Dw, Dh: d.Dh}})
		}
	}
	for a, was := range p.before.Spots {
		if up := was.Parent; p.forward[a] < 0 && !asked[a] && up >= 0 && p.forward[up] >= 0 && !p.after.Spots[p.forward[up]].Cut && !turning[p.forward[up]] {
			effects = append(effects, wire.Effect{Kind: wire.Went, Node: node(was)})
		}
	}
	return fold(effects)
}

func (p *pairing) overflows(b int) bool {
	return p.after.Spots[b].Overflows && p.back[b] >= 0 && !p.before.Spots[p.back[b]].Overflows
}

// overlaps finds the first node that spot b now lies over, among its siblings and its ancestors'.
func (p *pairing) overlaps(b int, children map[int][]int) []wire.Effect {
	spots := p.after.Spots
	for branch := b; !spots[b].Inline && spots[branch].Parent >= 0; branch = spots[branch].Parent {
		for _, other := range children[spots[branch].Parent] {
			if other == branch || p.back[other] < 0 || spots[other].Inline || !overlap(spots[b].Box, spots[other].Box) {
				continue
			}
			if !overlap(p.before.Spots[p.back[b]].Box, p.before.Spots[p.back[other]].Box) {
				return []wire.Effect{{Kind: wire.Overlaps, Node: node(spots[b]), With: new(node(spots[other]))}}
			}
		}
	}
	return nil
}

func overlap(a, b wire.Box) bool {
	const least = 1.5
	return min(a.X+a.W, b.X+b.W)-max(a.X, b.X) > least && min(a.Y+a.H, b.Y+b.H)-max(a.Y, b.Y) > least
}

// fold makes one effect of all the nodes that moved or grew by the same amount, of lookalikes, and of
// two nodes that overlap each other. A resize is named after its innermost node, which is nearest the cause.
func fold(effects []wire.Effect) []wire.Effect {
	type likeness struct {
		kind  wire.EffectKind
		delta wire.Delta
		nodes [2]string
	}
	var folded []wire.Effect
	seen := map[likeness]int{}
	for _, e := range effects {
		key := likeness{kind: e.Kind, delta: wire.Delta{Dx: math.Round(e.Delta.Dx), Dy: math.Round(e.Delta.Dy), Dw: math.Round(e.Delta.Dw), Dh: math.Round(e.Delta.Dh)}}
		if e.With != nil {
			key.nodes = [2]string{min(e.Node.Ref, e.With.Ref), max(e.Node.Ref, e.With.Ref)}
		} else if e.Kind != wire.Moved && e.Kind != wire.Resized {
			key.nodes = [2]string{e.Node.Kind + "#" + e.Node.Anchors.ID + "." + e.Node.Anchors.Class, e.Node.Text}
		}
		at, found := seen[key]
		switch {
		case !found:
			seen[key] = len(folded)
			folded = append(folded, e)
		case e.With == nil:
			folded[at].Others++
			if e.Kind == wire.Resized {
				folded[at].Node = e.Node
			}
		}
	}
	slices.SortStableFunc(folded, func(a, b wire.Effect) int {
		return cmp.Compare(slices.Index(effectOrder, a.Kind), slices.Index(effectOrder, b.Kind))
	})
	return folded
}
