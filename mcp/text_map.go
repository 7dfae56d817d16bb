package mcp

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"layoutdelta/bridge/wire"
)

const (
	// fewest is the least number of like rows that fold, and widest the most items that a row has.
	fewest = 3
	widest = 8
	// maxCovers is how many covers are explained.
	maxCovers = 3
	// A line of folded items is short enough for the budget to end between two lines.
	perLine, longestLine = 32, budget / 3
	// Text in view only has to say what the view is about. Text that was asked for is given in full.
	briefText, fullText, nameLimit = 48, 1000, 120
)

// mapLine is a line of a map, and the items that it accounts for.
type mapLine struct {
	text  string
	items []wire.Item
}

// folder turns items into lines. Folding drops the roles and boxes of repeats, and never a ref, a name or a state.
type folder struct {
	textLimit int
	lines     []mapLine
}

func writeMap(out *report, query wire.MapQuery, m wire.PageMap) {
	f := folder{textLimit: briefText}
	if query.Whole || query.Selector != "" {
		f.textLimit = fullText
		for i, item := range m.Items {
			if item.Obstacle != nil && item.Obstacle.Kind == wire.OutOfView {
				m.Items[i].Obstacle = nil // its box says so
			}
		}
	}
	f.fold(m.Items)
	if len(m.Items) > 0 && slices.Contains(m.Items[0].State, "modal") {
		out.say("A modal is open, and comes first.")
	} else if len(m.Items) == 0 {
		out.say("Nothing shows there.")
	}
	header := pageText(m.Page, "")
	if e := m.Extent; e.H > float64(m.Page.Height) || e.W > float64(m.Page.Width) {
		header += fmt.Sprintf(" at %s,%s of %sx%s", whole(-e.X), whole(-e.Y), whole(e.W), whole(e.H))
	}
	out.data("%s", header)
	next, cut := query.Offset, m.More
	var shown []wire.Item
	for i, line := range f.lines {
		if i > 1 && out.text.Len()+len(line.text) > budget-1000 {
			cut = true
			break
		}
		out.data("%s", line.text)
		shown = append(shown, line.items...)
		for _, item := range line.items {
			if !item.Inner {
				next++
			}
		}
	}
	for _, cover := range unlistedCovers(shown) {
		out.data("%s is %s %s", word(cover.Ref), kindText(cover), boxText(cover.Box))
	}
	for _, side := range m.Away {
		out.data("%s", outlineText(side))
	}
	if cut {
		out.say("More follows: repeat with offset=%d.", next)
	} else if len(m.Away) > 0 {
		out.say("For the rest: scope=page, a selector, or element_search.")
	}
	if slices.ContainsFunc(m.Items, func(item wire.Item) bool { return item.Frame != 0 && (cut || slices.Contains(item.State, "partial")) }) {
		out.say("For all of a frame, pass its ref as selector.")
	}
}

// unlistedCovers returns the first few nodes that cover some of the items and are none of them.
func unlistedCovers(items []wire.Item) (covers []wire.Node) {
	known := map[string]bool{}
	for _, item := range items {
		known[item.Ref] = true
	}
	for _, item := range items {
		if o := item.Obstacle; o != nil && o.Kind == wire.Covered && o.By != nil && !known[o.By.Ref] && len(covers) < maxCovers {
			known[o.By.Ref], covers = true, append(covers, *o.By)
		}
	}
	return covers
}

func outlineText(side wire.Outline) string {
	text := word(side.Side) + ": " + plural(side.Controls, "control")
	if side.Headings > 0 {
		text += ", " + plural(side.Headings, "heading")
	}
	for _, mark := range side.Marks {
		if mark.Role == "heading" {
			text += "; " + word(mark.Ref) + calledText(mark, 32)
		} else {
			text += "; " + labelText(mark, 30)
		}
	}
	return text
}

func (f *folder) add(items []wire.Item, depth int, text string) {
	f.lines = append(f.lines, mapLine{strings.Repeat(" ", min(depth, 12)) + text, items})
}

func (f *folder) fold(items []wire.Item) {
	for len(items) > 0 {
		taken := f.rows(items)
		if taken == 0 {
			taken = f.run(items)
		}
		items = items[taken:]
	}
}

func alike(a, b wire.Item) bool {
	return !a.Group && !b.Group && a.Role == b.Role && a.Depth == b.Depth && markText(a) == markText(b)
}

// repeating is how many items from the start go on repeating with a period.
func repeating(items []wire.Item, period int) int {
	n := period
	for n < len(items) && alike(items[n], items[n-period]) && items[n].Depth == items[0].Depth {
		n++
	}
	return min(n, len(items))
}

func span(items []wire.Item) wire.Box {
	left, top, right, bottom := math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)
	for _, item := range items {
		b := item.Box
		left, top, right, bottom = min(left, b.X), min(top, b.Y), max(right, b.X+b.W), max(bottom, b.Y+b.H)
	}
	return wire.Box{X: left, Y: top, W: right - left, H: bottom - top}
}

// isRow reports whether items lie side by side, or one over another as in a card, more tightly than
// they would if the row began one item later.
func isRow(items []wire.Item, period int) bool {
	// A label goes with the field after it, however near it lies to the one before.
	if period == 2 && items[0].Role == "text" && slices.Contains([]string{"textbox", "searchbox", "combobox", "spinbutton"}, items[1].Role) {
		return true
	}
	area := func(from int) float64 {
		box := span(items[from : from+period])
		return box.W * box.H
	}
	for from := 1; from < period; from++ {
		if area(from) < 0.9*area(0) {
			return false
		}
	}
	return true
}

// rows folds the rows of several items each that start the list, and returns how many items that took.
func (f *folder) rows(items []wire.Item) int {
	for period := 2; period <= widest; period++ {
		count := repeating(items, period) / period
		if count < fewest || repeating(items, 1) >= period || !isRow(items, period) {
			continue
		}
		if slices.ContainsFunc(slices.Collect(slices.Chunk(items[:count*period], period)), func(row []wire.Item) bool { return len(f.briefs(row)) > longestLine }) {
			return 0
		}
		// What hinders every column is said once.
		shared := markText(items[0])
		if slices.ContainsFunc(items[:period], func(item wire.Item) bool { return markText(item) != shared }) {
			shared = ""
		}
		var columns []string
		for _, item := range items[:period] {
			columns = append(columns, word(item.Role)+strings.TrimPrefix(markText(item), shared))
		}
		depth := items[0].Depth
		f.add(nil, depth, fmt.Sprintf("%d rows of %s; first %s%s", count, strings.Join(columns, ", "), boxText(span(items[:period])), strings.Replace(shared, " ", "; all ", 1)))
		for row := range slices.Chunk(items[:count*period], period) {
			f.add(row, depth+1, f.briefs(row))
		}
		return count * period
	}
	return 0
}

// run prints the first item, with those like it that follow, and returns how many that took.
func (f *folder) run(items []wire.Item) int {
	first, count := items[0], min(repeating(items, 1), perLine)
	for count > 1 && len(f.briefs(items[:count])) > longestLine {
		count /= 2
	}
	switch {
	case first.Role == "text":
		// Cells that stand side by side stay on one line.
		n := 1
		for n < count && items[n].Box.Y < first.Box.Y+first.Box.H && items[n].Box.Y+items[n].Box.H > first.Box.Y {
			n++
		}
		f.add(items[:n], first.Depth, f.briefs(items[:n])+markText(first))
		return n
	case count >= fewest:
		run := items[:count]
		f.add(run, first.Depth, fmt.Sprintf("%s ×%d %s%s: %s", word(first.Role), count, boxText(span(run)), markText(first), f.briefs(run)))
		return count
	}
	f.add(items[:1], first.Depth, labelText(first, nameLimit)+stateText(first)+" "+boxText(first.Box)+markText(first))
	return 1
}

func (f *folder) briefs(items []wire.Item) string {
	parts := make([]string, len(items))
	for i, item := range items {
		if parts[i] = word(item.Ref) + calledText(item, nameLimit) + stateText(item); item.Role == "text" {
			parts[i] = quote(item.Name, f.textLimit)
		}
	}
	return strings.Join(parts, ", ")
}
