package mcp

import (
	"cmp"
	"fmt"
	"strings"

	"layoutdelta/bridge/wire"
)

// shownEffects keeps an outcome short; layout_diff lists the rest.
const shownEffects = 3

// shownValue is how much of a changed text or style is quoted.
const shownValue = 60

var reasons = map[wire.Reason]string{
	wire.TabGone:         "the tab is closed, or has left the site",
	wire.OtherPage:       "the tab shows another page now",
	wire.ViewportChanged: "the viewport has changed size",
	wire.NoAnswer:        "the page does not answer",
	wire.NotShown:        "the element was not on the page when the note was taken",
	wire.Closed:          "the part of the page that holds the element is closed or not rendered",
	wire.HotReload:       "the page has hot reload, so it was not reloaded",
	wire.UnsavedInput:    "the page has unsaved input, so reloading is left to the user",
	wire.NeedsRebuild:    "the app has to be built, installed and brought to the same screen",
	wire.OpenDialog:      "the page has an open dialog, so reloading is left to the user",
}

var bases = map[wire.Basis]string{
	wire.ByEdges:     " (the snapped edges meet)",
	wire.ByOrder:     " (it lies where asked among its siblings)",
	wire.ByNeighbour: " (as asked from the sibling before it, which moved too)",
	wire.ByParent:    " (as asked within its parent)",
	wire.ByContent:   " (of its content)",
	wire.ByStop:      " (where it sticks)",
}

func writeOutcome(out *report, lead string, outcome wire.Outcome) {
	because := ""
	if outcome.Reason != "" {
		because = "; " + reasons[outcome.Reason]
	}
	switch outcome.Verdict {
	case wire.NotMeasured:
		out.say("%s%s: %s.", lead, outcome.Verdict, reasons[outcome.Reason])
		return
	case wire.StillToCome:
		out.say("%s%s: the page has not changed yet%s. The outcome comes with a later result.", lead, outcome.Verdict, because)
		return
	}
	parts := make([]string, len(outcome.Targets))
	for i, m := range outcome.Targets {
		if parts[i] = measuredText(m); len(outcome.Targets) > 1 {
			parts[i] = fmt.Sprintf("%s %s (%s)", word(m.Node.Ref), m.Verdict, parts[i])
		}
	}
	advice := ""
	if outcome.Verdict == wire.Differs {
		advice = " Mend it and reply again."
	}
	if len(outcome.Effects) == 0 {
		advice += " Nothing else moved."
	}
	out.say("%s%s: %s%s.%s", lead, outcome.Verdict, strings.Join(parts, "; "), because, advice)
	for _, m := range outcome.Targets {
		if m.Asked == nil && len(m.Changes) > 0 && !out.full() {
			out.row("changed", "%s %s", word(m.Node.Ref), changesText(m.Changes))
		}
	}
	if left := len(outcome.Effects) - shownEffects; left > 0 {
		writeEffects(out, outcome.Effects[:shownEffects])
		out.say("More changed: see layout_diff.")
	} else {
		writeEffects(out, outcome.Effects)
	}
}

func measuredText(m wire.Measured) string {
	got := deltaText(m.Got)
	switch {
	case m.Gone:
		got = "the element is gone"
	case m.Hidden:
		got = "the element is hidden"
	case m.Asked == nil:
		got = "the element " + cmp.Or(got, "kept its box")
	case m.Asked.Hidden:
		got = "the element still shows"
	default:
		got = "measured " + figures(m.Asked.Delta, m.Got)
	}
	switch {
	case m.Asked == nil:
		return got
	case m.Asked.Hidden:
		return "asked to hide it, " + got
	}
	return fmt.Sprintf("asked %s, %s%s", figures(m.Asked.Delta, m.Asked.Delta), got, bases[m.Basis])
}

// figures gives the parts of d that were asked for, and any other that is not zero.
func figures(asked, d wire.Delta) string {
	var parts []string
	if moveText(asked) != "0,0" || moveText(d) != "0,0" {
		parts = append(parts, "move "+moveText(d))
	}
	if sizeText(asked) != "0x0" || sizeText(d) != "0x0" {
		parts = append(parts, "size "+sizeText(d))
	}
	return strings.Join(parts, " ")
}

func changesText(changes []wire.Change) string {
	const shown = 6
	var parts []string
	for _, c := range changes[:min(shown, len(changes))] {
		if c.Name == "inside" { // a digest, which means nothing in itself
			parts = append(parts, "styles inside it")
			continue
		}
		from, to := fromDifference(c.From, c.To)
		parts = append(parts, fmt.Sprintf("%s %s -> %s", word(c.Name), quote(from, shownValue), quote(to, shownValue)))
	}
	if len(changes) > shown {
		parts = append(parts, fmt.Sprintf("%d more", len(changes)-shown))
	}
	return strings.Join(parts, ", ")
}

// fromDifference drops the first words of two long values while they are the same, so that what is
// shown of them differs.
func fromDifference(from, to string) (string, string) {
	cut := ""
	for max(len(from), len(to)) >= shownValue {
		first, rest, more := strings.Cut(from, " ")
		other, same := strings.CutPrefix(to, first+" ")
		if !more || !same {
			break
		}
		cut, from, to = "…", rest, other
	}
	return cut + from, cut + to
}

// writeEffects returns how many it had room for.
func writeEffects(out *report, effects []wire.Effect) int {
	for i, e := range effects {
		if out.full() {
			return i
		}
		line := nameText(e.Node, 24)
		if e.Others > 0 {
			line += fmt.Sprintf(" and %d more", e.Others)
		}
		switch {
		case e.With != nil:
			line += " with " + nameText(*e.With, 24)
		case e.Kind == wire.Moved:
			line += " by " + strings.TrimPrefix(deltaText(e.Delta), "moved ")
		case e.Kind == wire.Resized:
			line += " by " + sizeText(e.Delta)
		}
		out.data("%s %s", e.Kind, line)
	}
	return len(effects)
}

func writeNews(out *report, news wire.News) {
	if news.Outcome == nil {
		out.say("%s was cancelled by the user: stop working on it.", news.RequestID)
		return
	}
	writeOutcome(out, "Outcome of "+news.RequestID+", ", *news.Outcome)
}
