package source

import (
	"cmp"
	"slices"

	"layoutdelta/bridge/project/checkout"
	"layoutdelta/bridge/project/markup"
	"layoutdelta/bridge/wire"
)

const (
	// nearly is how many points behind the best a line may be and still be mentioned.
	nearly    = 1.0
	maxOthers = 2
)

// candidate is a line that may be the one. Its Fit comes from the markup alone, and its bonus from
// the hint.
type candidate struct {
	markup.Fit
	at    wire.SourceLine
	tag   *markup.Tag
	bonus float64
	// misplaced is what the Points have lost for standing elsewhere in the template.
	misplaced float64
	// named says that the tag has the name looked for, hinted that the page named this very tag, and
	// doubted that the page's numbers may be off in this file.
	named, hinted, doubted bool
}

func (c candidate) total() float64 { return c.Points + c.bonus }

// verdict is the outcome of one search. tag is what is written there, if that is a tag.
type verdict struct {
	at        wire.SourceLine
	certainty wire.Certainty
	others    []wire.SourceLine
	tag       *markup.Tag
	// own is the points that the line has without its relatives.
	own float64
}

// candidates returns the tags of a file that could be what a hint describes.
func (f *finder) candidates(file checkout.File, h wire.Hint, leads bool) (all []candidate) {
	shown := ""
	if leads {
		shown = f.clues.Element.Text
	}
	var aliases []candidate
	for _, tag := range markup.Scan(file.Text) {
		c := candidate{at: wire.SourceLine{File: file.Path, Line: tag.Line}, tag: tag}
		switch c.named = tag.Is(f.clues.Element.Tag); {
		case h.Component != nil && tag.IsComponent():
			c.Fit, c.named = tag.Component(*h.Component, shown)
		case h.Component == nil && c.named:
			c.Fit = tag.Element(&f.clues)
		case h.Component == nil && tag.IsComponent():
			c.Fit = tag.Element(&f.clues)
			c.Points -= 3
		default:
			continue
		}
		if leads && slices.ContainsFunc(f.keys, tag.Translates) {
			c.Points, c.Own = c.Points+5, c.Own+5
		}
		c.misplaced = tag.Misplaced(h.Nest)
		c.Points -= c.misplaced
		if h.Owner != "" && tag.Owner == h.Owner {
			c.bonus = 3
		}
		// A tag of another name is an alias, or a component that passes its attributes on. It counts
		// where the page points, and where it has one of the element's anchors.
		aligned := h.Line != 0 && tag.Column == h.Column && c.Points > 1
		if c.named || isAt(tag, h) || !c.Conflict && (aligned || c.Own > convincing) {
			all = append(all, c)
		} else if h.Component != nil && len(h.Nest) > 0 && c.misplaced == 0 && !c.Conflict {
			aliases = append(aliases, c)
		}
	}
	if len(all) == 0 {
		return aliases
	}
	return all
}

func rank(all []candidate) []candidate {
	slices.SortStableFunc(all, func(a, b candidate) int { return cmp.Compare(b.total(), a.total()) })
	return all
}

// judge takes the first of some ranked candidates. That is exact only if the page named it, nothing
// in it conflicts with the page, and no other line fits better. Where the page's numbers are in
// doubt, it must also have something of its own in common with the page, and no other line may fit
// even as well.
func judge(ranked []candidate) verdict {
	best := ranked[0]
	found := verdict{at: best.at, certainty: wire.Fitted, tag: best.tag, own: best.Own}
	if best.hinted && !best.Conflict && (!best.doubted || best.Own > 0) && !slices.ContainsFunc(ranked, func(c candidate) bool {
		rival := c.at != best.at && !c.Conflict
		return rival && (c.hinted || c.Points > best.Points+nearly || best.doubted && c.Points >= best.Points)
	}) {
		found.certainty = wire.Exact
		return found
	}
	for _, c := range ranked {
		rival := c.total() >= best.total()-nearly || best.hinted && best.doubted && !c.Conflict && c.Points > best.Points
		if c.at != best.at && rival && len(found.others) < maxOthers && !slices.Contains(found.others, c.at) {
			found.others = append(found.others, c.at)
		}
	}
	return found
}
