package timeline

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"layoutdelta/bridge/wire"
)

// togetherMs is how far apart like changes may begin and still be told as one.
const togetherMs = 250

// fold tells once what many elements did together, and what one element did again and again. Nothing
// is folded across an action. drafts are in the order of their times.
func fold(drafts []draft) []draft {
	type key struct {
		kind      wire.EventType
		ref, like string
	}
	var folded []draft
	alike, again := map[key]int{}, map[key]int{}
	members := map[key]int{}
	for _, d := range drafts {
		if d.kind == wire.UserAction {
			if last, typing := again[key{d.kind, d.ref, d.detail}]; typing && d.detail == "type" {
				folded[last].repeats++
				continue
			}
			clear(alike)
			clear(again)
			clear(members)
		}
		like := cmp.Or(d.like, d.detail)
		group, own := key{d.kind, "", like}, key{d.kind, d.ref, like}
		if d.kind == wire.TextChanged || d.kind == wire.LayoutShiftDetected {
			own.like = ""
		}
		// What several texts did together says nothing of what one of them does next.
		if at, known := again[own]; known && d.kind == wire.TextChanged && folded[at].others > 0 {
			delete(again, own)
		}
		if at, known := again[own]; known && (d.ref != "" || d.kind != wire.LongtaskDetected) {
			if d.kind == wire.TextChanged {
				delete(alike, key{d.kind, "", folded[at].detail})
			}
			folded[at].repeat(d)
			continue
		}
		if at, known := alike[group]; known && d.ref != "" && (d.t-folded[at].t < togetherMs || members[group] > 2) {
			members[group]++
			folded[at].others++
			folded[at].minor = folded[at].minor && d.minor
			if d.innermost && d.t == folded[at].t || d.major && !folded[at].major {
				folded[at].ref, folded[at].detail, folded[at].major = d.ref, d.detail, d.major
			}
			continue
		}
		alike[group], again[own], members[group] = len(folded), len(folded), 1
		folded = append(folded, d)
	}
	// The last time that the page came to rest stands for the earlier ones, and so has moved.
	slices.SortStableFunc(folded, func(a, b draft) int { return cmp.Compare(a.rank(), b.rank()) })
	return folded
}

func (d *draft) repeat(next draft) {
	switch {
	case d.kind == wire.Stable:
		d.t = next.t
		return
	case d.like == "more":
		d.others += next.others
	default:
		d.repeats++
	}
	d.duration = next.t + next.duration - d.t
	if d.kind == wire.TextChanged {
		// An arrow inside a text is inside its quotes, after which ours comes first or last.
		from, _, _ := strings.Cut(d.detail, `" → "`)
		d.detail = from + next.detail[strings.LastIndex(next.detail, `" → "`):]
	}
}

// nouns are how a summary counts events, in the order in which they matter.
var nouns = []struct {
	kind wire.EventType
	noun string
}{
	{wire.ErrorLogged, "errors"}, {wire.RequestFailed, "failed requests"}, {wire.UserAction, "actions"},
	{wire.OverlayAppeared, "overlays"}, {wire.NodeMounted, "mounted"}, {wire.NodeUnmounted, "unmounted"},
	{wire.TextChanged, "texts"}, {wire.VisibilityChanged, "shown or hidden"}, {wire.AnimationStarted, "animations"},
	{wire.ScrollChanged, "scrolls"}, {wire.RectChanged, "moved or resized"}, {wire.StyleChanged, "restyled"},
	{wire.LayoutShiftDetected, "layout shifts"}, {wire.LongtaskDetected, "long tasks"},
}

// Summary counts what happened. It holds no word of the page's.
func Summary(events []wire.TimelineEvent) string {
	counts := map[wire.EventType]int{}
	for _, e := range events {
		counts[e.Type] += 1 + e.Others + e.Repeats
	}
	var parts []string
	for _, n := range nouns {
		if count := counts[n.kind]; count == 1 {
			parts = append(parts, "1 "+strings.TrimSuffix(n.noun, "s"))
		} else if count > 1 {
			parts = append(parts, fmt.Sprintf("%d %s", count, n.noun))
		}
	}
	return cmp.Or(strings.Join(parts, ", "), "nothing changed")
}

// LargeParts is the refs of the elements that came or went with many inside them.
func (r Recording) LargeParts() map[string]bool {
	large := map[string]bool{}
	for _, s := range r.Of(wire.SawMount, wire.SawUnmount) {
		large[s.Ref] = large[s.Ref] || s.Count >= largePart
	}
	return large
}

// Brief keeps the limit events that matter most, in their order, and counts the others. Minor ones are
// dropped uncounted. The coming and going of the elements in large matters most.
func Brief(events []wire.TimelineEvent, limit int, large map[string]bool) (kept []wire.TimelineEvent, omitted int) {
	var order []int
	for i, e := range events {
		if !e.Minor {
			order = append(order, i)
		}
	}
	weight := func(i int) int {
		if e := events[i]; large[e.Element.Ref] && (e.Type == wire.NodeMounted || e.Type == wire.NodeUnmounted) {
			return -1
		}
		for at, n := range nouns {
			if n.kind == events[i].Type {
				return at
			}
		}
		return len(nouns)
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(weight(a), weight(b)) })
	omitted = max(0, len(order)-limit)
	order = order[:len(order)-omitted]
	slices.Sort(order)
	for _, i := range order {
		kept = append(kept, events[i])
	}
	return kept, omitted
}
