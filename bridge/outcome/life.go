package outcome

import (
	"math"
	"regexp"
	"slices"

	"layoutdelta/bridge/wire"
)

var figures = regexp.MustCompile(`\p{Nd}+`)

// life tells what a page does by itself, such as a clock's ticking, from what an edit does to it.
type life struct {
	// ticking holds the targets whose figures changed before any new code came.
	ticking map[int]bool
	// last is the latest look that had something left out, and restless is set once two such differ.
	last     *wire.Outcome
	restless bool
	// once is the latest look in full, while what was left out of it has happened only once in a page
	// that was not loaded again. That may be an edit which came by a road that the probe cannot see.
	once *wire.Outcome
}

// unfed reports whether a page whose hot updates can be seen has had none between two surveys.
func unfed(before, after wire.Survey) bool { return before.Updates != "" && sameCode(before, after) }

func sameCode(before, after wire.Survey) bool {
	return !before.Built && before.Document == after.Document && before.Updates == after.Updates
}

// leftOut returns an outcome as if the targets that changed only by the page's own doing had not.
func (l *life) leftOut(before, after wire.Survey, full wire.Outcome) wire.Outcome {
	if l.ticking == nil {
		l.ticking = map[int]bool{}
	}
	outcome, own := full, false
	outcome.Targets = slices.Clone(full.Targets)
	for i, m := range full.Targets {
		l.ticking[i] = l.ticking[i] || (ticked(m) && sameCode(before, after))
		restyled := slices.ContainsFunc(m.Changes, func(c wire.Change) bool { return c.Name != "text" && c.Name != "inside" })
		if m.Verdict == wire.Matched || !altered(m) {
			continue
		}
		if (l.ticking[i] && ticked(m)) || (unfed(before, after) && !restyled) {
			own, outcome.Targets[i] = true, wire.Measured{Node: m.Node, Asked: m.Asked, Verdict: wire.Differs}
			if m.Asked == nil {
				outcome.Targets[i].Verdict = wire.Unchanged
			}
		}
	}
	if l.once = nil; !own {
		return full
	}
	l.restless = l.restless || (l.last != nil && !sameTargets(*l.last, full))
	if l.last = &full; !l.restless && sameCode(before, after) {
		l.once = &full
	}
	outcome.Verdict = verdict(outcome)
	return outcome
}

// ticked reports whether all that happened to a node is that it shows other figures, which may be
// wider or narrower.
func ticked(m wire.Measured) bool {
	if len(m.Changes) != 1 || m.Changes[0].Name != "text" || !still(m.Got.Dy, m.Got.Dh) || math.Abs(m.Got.Dx) > math.Abs(m.Got.Dw)+noise {
		return false
	}
	return figures.ReplaceAllString(m.Changes[0].From, "0") == figures.ReplaceAllString(m.Changes[0].To, "0")
}
