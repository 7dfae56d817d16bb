package browser

import (
	"cmp"
	"context"
	"slices"

	"layoutdelta/bridge/wire"
)

// frameItems is how much of a frame its page's map holds.
const frameItems = 40

// Map lists a page's items, with those of each readable frame inside the frame's own.
func (p page) Map(ctx context.Context, query wire.MapQuery) (wire.PageMap, error) {
	if _, err := p.Frames(ctx); err != nil {
		return wire.PageMap{}, err
	}
	m, err := inFrames(ctx, p, query.Selector, func(frame wire.Caller) (wire.PageMap, error) {
		return wire.AskMap.Call(ctx, frame, query)
	})
	if err == nil && m.Frame != 0 {
		query.Selector, query.Whole = "", true
		m, err = wire.AskMap.Call(ctx, p.frame(m.Frame), query)
	}
	if err != nil {
		return m, err
	}
	inner := wire.MapQuery{Whole: query.Whole || query.Selector != "", Within: query.Within}
	for i := 0; i < len(m.Items) && i < wire.MapLimit; i++ {
		if m.Items[i].Frame != 0 {
			m.Items = slices.Insert(m.Items, i+1, p.mapFrame(ctx, &m.Items[i], inner)...)
		}
	}
	return m, nil
}

// mapFrame returns the first items of the frame that holder shows. One that does not answer stays one box.
func (p page) mapFrame(ctx context.Context, holder *wire.Item, query wire.MapQuery) []wire.Item {
	if holder.Obstacle != nil && holder.Obstacle.Kind != wire.OutOfView {
		return nil
	}
	m, err := wire.AskMap.Call(ctx, p.frame(holder.Frame), query)
	if err != nil {
		holder.State = append(holder.State, "unanswering")
		return nil
	}
	if holder.Group = true; len(m.Items) > frameItems || len(m.Away) > 0 {
		holder.State = append(holder.State, "partial")
	}
	items := m.Items[:min(len(m.Items), frameItems)]
	for i := range items {
		items[i].Depth, items[i].Inner = items[i].Depth+holder.Depth+1, true
	}
	return items
}

// Search asks every readable frame, and ranks their matches together.
func (p page) Search(ctx context.Context, query wire.SearchQuery) (wire.Matches, error) {
	frames, err := p.Frames(ctx)
	if err != nil {
		return wire.Matches{}, err
	}
	ask := func(frame wire.Caller) (wire.Matches, error) { return wire.AskSearch.Call(ctx, frame, query) }
	if _, isRef := wire.FrameOfRef(query.Query); query.Mode == wire.ByRelation || (query.Mode == wire.BySelector && isRef) {
		return inFrames(ctx, p, query.Query, ask)
	}
	all, err := ask(p.frame(0))
	if err != nil {
		return all, err
	}
	for _, frame := range frames {
		inner, err := ask(p.frame(frame.ID))
		if err != nil && !wire.Is(err, wire.StaleRef) {
			return all, err
		}
		all.Matches, all.Total = append(all.Matches, inner.Matches...), all.Total+inner.Total
	}
	slices.SortStableFunc(all.Matches, func(a, b wire.Match) int { return cmp.Compare(b.Score, a.Score) })
	all.Matches = all.Matches[:min(len(all.Matches), wire.SearchLimit)]
	return all, nil
}

// Inspect asks the frame that holds the element.
func (p page) Inspect(ctx context.Context, query wire.InspectQuery) (wire.Inspection, error) {
	if _, err := p.Frames(ctx); err != nil {
		return wire.Inspection{}, err
	}
	return inFrames(ctx, p, query.Selector, func(frame wire.Caller) (wire.Inspection, error) {
		return wire.AskInspect.Call(ctx, frame, query)
	})
}
