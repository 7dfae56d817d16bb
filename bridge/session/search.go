package session

import (
	"cmp"
	"context"
	"math"
	"slices"

	"layoutdelta/bridge/wire"
)

// nearby is the largest gap at which one item is still near another.
const nearby = 120

// Search finds what a query asks for. Relations in space are worked out here, the same for every
// platform, from a map of what is within a screen of the anchor.
func Search(ctx context.Context, d Driver, query wire.SearchQuery) (wire.Matches, error) {
	relation := query.Relation
	if query.Mode != wire.ByRelation || !slices.Contains([]string{"above", "below", "left", "right", "near"}, relation) {
		return d.Search(ctx, query)
	}
	anchor, err := d.Inspect(ctx, wire.InspectQuery{Selector: query.Query})
	if err != nil {
		return wire.Matches{}, err
	}
	area := reach(anchor.Item.Box, relation, float64(max(anchor.Page.Width, anchor.Page.Height)))
	around, err := d.Map(ctx, wire.MapQuery{Within: &area})
	return beside(anchor.Item, around.Items, relation), err
}

// reach is the band that runs from a box in a direction, or for "near" the area around it.
func reach(b wire.Box, relation string, far float64) wire.Box {
	switch relation {
	case "above":
		return wire.Box{X: b.X, Y: b.Y - far, W: b.W, H: far}
	case "below":
		return wire.Box{X: b.X, Y: b.Y + b.H, W: b.W, H: far}
	case "left":
		return wire.Box{X: b.X - far, Y: b.Y, W: far, H: b.H}
	case "right":
		return wire.Box{X: b.X + b.W, Y: b.Y, W: far, H: b.H}
	}
	return b.Plus(wire.Delta{Dx: -nearby, Dy: -nearby, Dw: 2 * nearby, Dh: 2 * nearby})
}

// beside keeps the items that stand in a relation to the anchor, the nearest first.
func beside(anchor wire.Item, items []wire.Item, relation string) wire.Matches {
	const overlap = 2 // neighbours' borders often do
	var matches []wire.Match
	for _, item := range items {
		a, b := anchor.Box, item.Box
		gaps := map[string]float64{"above": a.Y - b.Y - b.H, "below": b.Y - a.Y - a.H, "left": a.X - b.X - b.W, "right": b.X - a.X - a.W}
		dx, dy := max(gaps["left"], gaps["right"]), max(gaps["above"], gaps["below"])
		distance := math.Hypot(max(dx, 0), max(dy, 0))
		fits := distance <= nearby
		if gap, directed := gaps[relation]; directed {
			fits = gap >= -overlap && min(dx, dy) < -overlap
		}
		if fits && !item.Group && item.Ref != anchor.Ref {
			offCentre := math.Hypot(a.At(wire.CenterX)-b.At(wire.CenterX), a.At(wire.CenterY)-b.At(wire.CenterY))
			item.Depth = 0
			matches = append(matches, wire.Match{Item: item, Score: -distance - offCentre/4})
		}
	}
	slices.SortStableFunc(matches, func(a, b wire.Match) int { return cmp.Compare(b.Score, a.Score) })
	return wire.Matches{Matches: matches[:min(len(matches), wire.SearchLimit)], Total: len(matches)}
}
