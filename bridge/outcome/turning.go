package outcome

import (
	"slices"
	"strings"

	"layoutdelta/bridge/wire"
)

// turning marks the spots of the later survey that have turned, or in which a class has passed from one
// child to another, as in a carousel or a row of tabs. Away from the spots in asked, that is the page's own life.
func (p *pairing) turning(asked map[int]bool) map[int]bool {
	turning, held := map[int]bool{}, map[int]bool{}
	if len(asked) == 0 {
		return turning
	}
	for a := range asked {
		for ; a >= 0; a = p.before.Spots[a].Parent {
			held[a] = true
		}
	}
	before, after := families(p.before), families(p.after)
	for a, spot := range p.before.Spots {
		b := p.forward[a]
		if b < 0 || held[a] || isWithin(p.before, a, asked) {
			continue
		}
		turn := p.after.Spots[b].Turn
		turning[b] = spot.Turn != "" && turn != "" && spot.Turn != turn
		if turning[b] || spot.Cut || len(before[a]) != len(after[b]) {
			continue
		}
		var lost, gained []string
		for i, child := range before[a] {
			was, now := p.before.Spots[child], p.after.Spots[after[b][i]]
			lost, gained = append(lost, classesOnlyOn(was, now)...), append(gained, classesOnlyOn(now, was)...)
		}
		turning[b] = slices.ContainsFunc(lost, func(class string) bool { return slices.Contains(gained, class) })
	}
	return turning
}

func isWithin(s wire.Survey, spot int, outer map[int]bool) bool {
	return spot >= 0 && (outer[spot] || isWithin(s, s.Spots[spot].Parent, outer))
}

func classesOnlyOn(spot, other wire.Spot) []string {
	others := strings.Fields(other.Class)
	return slices.DeleteFunc(strings.Fields(spot.Class), func(class string) bool { return slices.Contains(others, class) })
}
