package outcome

import (
	"math"
	"slices"

	"layoutdelta/bridge/wire"
)

// scrolledAway reports whether the spot a was in a virtual list that now renders other rows: those
// like it have all left its place, for places where there were none.
func (p *pairing) scrolledAway(a int) bool {
	spot := p.before.Spots[a]
	for _, edge := range []wire.Edge{wire.Top, wire.Left} {
		places := func(s wire.Survey) (all []float64) {
			for _, other := range s.Spots {
				if other.Kind == spot.Kind && other.Class == spot.Class {
					all = append(all, other.Box.At(edge))
				}
			}
			slices.Sort(all)
			return slices.Compact(all)
		}
		was, now := places(p.before), places(p.after)
		if len(was) < 2 || len(now) < 2 {
			continue
		}
		first, last := was[0], was[len(was)-1]
		at, row := spot.Box.At(edge), (last-first)/float64(len(was)-1)
		if (now[0] > at+row/2 && now[len(now)-1] > last+row/2) || (now[len(now)-1] < at-row/2 && now[0] < first-row/2) {
			return true
		}
	}
	return false
}

// reused reports whether the node at spot b of the later survey is another row in an old row's element.
func (p *pairing) reused(b int) bool {
	d, box := p.shift(b), p.after.Spots[b].Box
	return p.texts[0][p.back[b]] != p.texts[1][b] && still(d.Dw, d.Dh) && (math.Abs(d.Dy) > 2*box.H || math.Abs(d.Dx) > 2*box.W)
}
