package anomaly

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"layoutdelta/bridge/timeline"
	"layoutdelta/bridge/wire"
)

const (
	mostShift = 0.1
	// afterInput is for how many milliseconds a person expects things to move after acting.
	afterInput = 500
)

// instability reports layout shifts that add up to more than a person puts up with. The sum starts anew
// with each document, and after each report.
func instability(e *evidence) (found []wire.Anomaly) {
	var sum, loaded float64
	var worst, last *wire.Sample
	report := func() {
		if sum > mostShift {
			evidence := fmt.Sprintf("layout shift %.2f", sum)
			if worst.Box != nil && worst.Was != nil {
				evidence += ", it moved " + timeline.Move(worst.Box.X-worst.Was.X, worst.Box.Y-worst.Was.Y)
			}
			found = append(found, e.anomaly(wire.LayoutInstability, worst, worst.Ref, evidence, e.pusher(worst)))
		}
		sum, worst = 0, nil
	}
	for _, s := range e.Of(wire.SawPage, wire.SawShift) {
		const pause = 1000
		if s.Kind == wire.SawPage && s.Name == "load" {
			report()
			loaded = s.T
		}
		if s.Shift == nil || e.expected(s, loaded) {
			continue
		}
		if sum > mostShift && s.T-last.T > pause {
			report()
		}
		if sum, last = sum+s.Shift.Score, s; worst == nil || s.Shift.Score > worst.Shift.Score {
			worst = s
		}
	}
	report()
	return found
}

// expected reports whether a shift came just after input, or from an animation that did.
func (e *evidence) expected(s *wire.Sample, loaded float64) bool {
	prompt := func(t float64) bool {
		return slices.ContainsFunc(between(e.actions, t-actionReach, t+50), func(a *wire.Sample) bool {
			resized := a.Name == "viewport" && a.T > loaded+afterInput
			return t-a.T <= afterInput && a.Name != string(wire.Scroll) && (a.Name != "viewport" || resized)
		})
	}
	// An emulated viewport counts as input for the browser, in a page's first moments.
	if prompt(s.T) || s.Shift.Input && (loaded == 0 || s.T-loaded > 3*afterInput) {
		return true
	}
	return slices.ContainsFunc(e.reflowing(s.T, max(50, s.Shift.Lead)), func(p *timeline.Play) bool { return prompt(p.Start.T) })
}

// reflowing lists the animations that were moving other things at a time, or until slack before it.
func (e *evidence) reflowing(t, slack float64) []*timeline.Play {
	const longest = 30_000
	begun := during(e.reflows, func(p *timeline.Play) float64 { return p.Start.T }, t-longest, t)
	return slices.DeleteFunc(slices.Clone(begun), func(p *timeline.Play) bool { return p.End != nil && p.End.T+slack < t })
}

// laysOut returns the first property of an animation that moves other things.
func laysOut(m *wire.Motion) string {
	for _, t := range m.Tweens {
		if mentions(t.Property, "height", "width", "margin", "padding", "grid-template", "flex", "font-size") || slices.Contains([]string{"top", "left"}, t.Property) {
			return t.Property
		}
	}
	return ""
}

// grew reports whether a box changed its size along an axis.
func grew(s *wire.Sample, vertical bool) bool {
	return math.Abs(along(*s.Box, vertical).length()-along(*s.Was, vertical).length()) >= 1
}

// pusher finds what came, grew or went as a shift happened.
func (e *evidence) pusher(s *wire.Sample) cause {
	const lag = 300
	lead := max(120, s.Shift.Lead)
	var dy float64
	if s.Box != nil && s.Was != nil {
		dy = s.Box.Y - s.Was.Y
	}
	ahead := s.Shift.Before
	fits := func(p wire.Pusher) bool { return dy > 0 && p.Node.Box.H > 0 && math.Abs(p.Node.Box.H-dy) <= 0.2*dy+24 }
	for _, p := range ahead {
		if p.Unsized && fits(p) {
			return cause{fmt.Sprintf("%s has no size until it loads (%s)", timeline.Name(p.Node), timeline.Size(p.Node.Box)), p.Node.Ref, ""}
		}
	}
	isAhead := func(ref string) bool {
		return slices.ContainsFunc(ahead, func(p wire.Pusher) bool { return p.Node.Ref == ref })
	}
	for _, p := range e.reflowing(s.T, lead) {
		property := laysOut(p.Start.Motion)
		if ref := p.Start.Ref; ref == s.Ref || isAhead(ref) {
			return cause{fmt.Sprintf("%s animates %s", timeline.Name(e.Node(ref)), timeline.Word(property)), ref, property}
		}
	}
	var best cause
	for _, change := range between(e.appearances, s.T-lead, s.T+lag) {
		node := e.Node(change.Ref)
		came := change.Kind == wire.SawMount || change.From == "display: none"
		switch {
		case change.Floating || change.Kind == wire.SawText:
		case dy > 0 && came && (isAhead(change.Ref) || best.text == "" && node.Box.Y < s.Box.Y):
			best = cause{fmt.Sprintf("%s (%s) appeared above it, with no room reserved", timeline.Name(node), timeline.Size(node.Box)), node.Ref, ""}
		case dy < 0 && best.text == "" && (change.Kind == wire.SawUnmount || change.To == "display: none"):
			best = cause{timeline.Name(node) + " went from above it", node.Ref, ""}
		}
	}
	if best.text != "" {
		return best
	}
	reworded := slices.ContainsFunc(between(e.appearances, s.T-lead, s.T+lag), func(c *wire.Sample) bool { return c.Kind == wire.SawText })
	for _, change := range ended(e.boxes(), s.T-lead, s.T+lag) {
		// A font resizes what has text.
		byFont := s.Shift.Font != "" && !reworded && e.Node(change.Ref).Text != ""
		if !byFont && isAhead(change.Ref) && change.Box != nil && change.Was != nil && grew(change, dy != 0) {
			return cause{fmt.Sprintf("%s went from %s to %s", timeline.Name(e.Node(change.Ref)), timeline.Size(*change.Was), timeline.Size(*change.Box)), change.Ref, ""}
		}
	}
	if font := s.Shift.Font; font != "" {
		return cause{text: "the font " + timeline.Quote(font[strings.LastIndex(font, "/")+1:], 60) + " replaced a fallback of another size"}
	}
	if at := slices.IndexFunc(ahead, fits); at >= 0 {
		node := ahead[at].Node
		return cause{fmt.Sprintf("%s (%s) above it is as tall as the move", timeline.Name(node), timeline.Size(node.Box)), node.Ref, ""}
	}
	return cause{"nothing ahead of it changed size, so its own or an ancestor's style did", s.Ref, ""}
}
