package outcome

import (
	"strconv"

	"layoutdelta/bridge/wire"
)

const unpaired = -1

// pairing says which spot of a later survey is the same node as each spot of an earlier one.
type pairing struct {
	before, after wire.Survey
	forward, back []int
	// texts holds the contents of each spot, before and after.
	texts [2][]string
}

// pair goes from the surest likeness to the weakest, and pairs a group of alike nodes only when it
// has as many members on both sides. Refs come last, since frameworks reuse elements for other rows.
func pair(before, after wire.Survey) *pairing {
	texts := [2][]string{contents(before), contents(after)}
	p := &pairing{before, after, filled(len(before.Spots)), filled(len(after.Spots)), texts}
	for i := range min(len(before.Found), len(after.Found)) {
		if a, b := before.Found[i].Spot, after.Found[i].Spot; a != unpaired && b != unpaired {
			p.link(a, b)
		} else if a != unpaired {
			p.forward[a] = lost // the probe knows best that it has gone
		}
	}
	for _, likeness := range []func(side, i int, s wire.Spot) string{
		func(_, _ int, s wire.Spot) string { return unlessEmpty(s.Name, s.Kind) },
		func(side, i int, s wire.Spot) string { return unlessEmpty(texts[side][i], s.Kind+"."+s.Class) },
		func(side, i int, s wire.Spot) string { return unlessEmpty(texts[side][i], s.Kind) },
	} {
		p.group(likeness, indexes(before), indexes(after), false)
	}
	p.byChildren()
	p.byParents()
	if before.Document == after.Document {
		p.group(func(_, _ int, s wire.Spot) string { return s.Ref }, indexes(before), indexes(after), false)
	}
	return p
}

// lost marks a spot that must stay unpaired.
const lost = -2

func (p *pairing) link(a, b int) { p.forward[a], p.back[b] = b, a }

// group pairs the free spots among as and bs that share a key: lone ones, and with inOrder, groups
// of one size.
func (p *pairing) group(key func(side, i int, s wire.Spot) string, as, bs []int, inOrder bool) {
	groups := map[string]*[2][]int{}
	for side, list := range [2][]int{as, bs} {
		spots, partners := p.before.Spots, p.forward
		if side == 1 {
			spots, partners = p.after.Spots, p.back
		}
		for _, i := range list {
			if partners[i] != unpaired {
				continue
			}
			if k := key(side, i, spots[i]); k != "" {
				if groups[k] == nil {
					groups[k] = &[2][]int{}
				}
				groups[k][side] = append(groups[k][side], i)
			}
		}
	}
	for _, g := range groups {
		if len(g[0]) == len(g[1]) && (inOrder || len(g[0]) == 1) {
			for n, a := range g[0] {
				p.link(a, g[1][n])
			}
		}
	}
}

// byChildren pairs the parents of paired nodes when they are of one kind and class.
func (p *pairing) byChildren() {
	for a := len(p.forward) - 1; a >= 0; a-- {
		if b := p.forward[a]; b >= 0 {
			up, upAfter := p.before.Spots[a].Parent, p.after.Spots[b].Parent
			if up < 0 || upAfter < 0 || p.forward[up] != unpaired || p.back[upAfter] != unpaired {
				continue
			}
			if x, y := p.before.Spots[up], p.after.Spots[upAfter]; x.Kind == y.Kind && x.Class == y.Class {
				p.link(up, upAfter)
			}
		}
	}
}

// byParents pairs the children of paired nodes, from the roots down.
func (p *pairing) byParents() {
	before, after := families(p.before), families(p.after)
	within := func(as, bs []int, whole bool) {
		p.group(func(side, i int, s wire.Spot) string { return s.Kind + "." + s.Class + " " + p.texts[side][i] }, as, bs, whole)
		p.group(func(_, _ int, s wire.Spot) string { return s.Kind + "." + s.Class }, as, bs, whole)
		p.group(func(_, _ int, s wire.Spot) string { return s.Kind }, as, bs, whole)
	}
	within(before[unpaired], after[unpaired], true)
	for a, spot := range p.before.Spots {
		if b := p.forward[a]; b >= 0 && len(before[a]) > 0 {
			// Order means nothing between two windows on a longer list.
			within(before[a], after[b], !spot.Cut && !p.after.Spots[b].Cut)
		}
	}
}

func families(s wire.Survey) map[int][]int {
	children := map[int][]int{}
	for i, spot := range s.Spots {
		children[spot.Parent] = append(children[spot.Parent], i)
	}
	return children
}

// contents gives each spot its own text, else the first texts below it.
func contents(s wire.Survey) []string {
	const enough = 60
	texts := make([]string, len(s.Spots))
	for i, spot := range s.Spots {
		for up := i; spot.Text != "" && up >= 0 && len(texts[up]) < enough; up = s.Spots[up].Parent {
			texts[up] += strconv.Quote(spot.Text)
		}
	}
	return texts
}

func unlessEmpty(required, extra string) string {
	if required == "" {
		return ""
	}
	return extra + " " + required
}

func filled(n int) []int {
	list := make([]int, n)
	for i := range list {
		list[i] = unpaired
	}
	return list
}

func indexes(s wire.Survey) []int {
	list := make([]int, len(s.Spots))
	for i := range list {
		list[i] = i
	}
	return list
}
