package timeline

import (
	"fmt"
	"slices"
	"strings"

	"layoutdelta/bridge/wire"
)

// Play is one animation object with all that was seen of it. Its later samples may be missing.
type Play struct {
	Start, Progress, End, Rest *wire.Sample
	// at holds the indexes of the first three in their recording.
	at [3]int
}

// Plays lists the animations in the order of their starts.
func (r Recording) Plays() []*Play {
	byID := map[string]*Play{}
	var plays []*Play
	for i := range r.Samples {
		s := &r.Samples[i]
		if s.Kind == wire.SawMotion && s.Motion != nil {
			play := &Play{Start: s, at: [3]int{i}}
			byID[s.Motion.ID], plays = play, append(plays, play)
		}
		if s.Trace == nil || byID[s.Trace.ID] == nil {
			continue
		}
		switch play := byID[s.Trace.ID]; s.Kind {
		case wire.SawProgress:
			play.Progress, play.at[1] = s, i
		case wire.SawEnd:
			play.End, play.at[2] = s, i
		case wire.SawRest:
			play.Rest = s
		}
	}
	return plays
}

// ByBrowser reports whether an animation is one that the browser makes for a view transition.
func ByBrowser(m *wire.Motion) bool { return strings.HasPrefix(m.Name, "-ua-") }

// Title is what an animation is called.
func Title(m *wire.Motion) string {
	switch {
	case m.Kind == "transition":
		return "transition" + Word(m.Pseudo)
	case ByBrowser(m):
		_, name, _ := strings.Cut(strings.TrimSuffix(m.Pseudo, ")"), "(")
		return "view transition " + Quote(name, 40)
	case m.Name == "":
		return "animate()" + Word(m.Pseudo)
	default:
		return Quote(m.Name, 40) + Word(m.Pseudo)
	}
}

// tweens gives the declared values, or where the keyframes leave one out, the one that was drawn.
func (p *Play) tweens() string {
	var parts []string
	for i, tween := range p.Start.Motion.Tweens {
		if p.End != nil && i < len(p.End.Trace.Tweens) {
			drawn := p.End.Trace.Tweens[i]
			if tween.From == "" || strings.Contains(tween.From, "var(") {
				tween.From = drawn.From
			}
			if tween.To == "" || strings.Contains(tween.To, "var(") {
				tween.To = drawn.To
			}
		}
		if ByBrowser(p.Start.Motion) && (!tween.Varies || tween.From == tween.To) {
			continue
		} else if tween.From == tween.To || tween.From == "" || tween.To == "" {
			parts = append(parts, Word(tween.Property))
		} else {
			parts = append(parts, fmt.Sprintf("%s %s → %s", Word(tween.Property), Value(tween.From), Value(tween.To)))
		}
	}
	return strings.Join(parts, ", ")
}

func timing(m *wire.Motion) string {
	if m.Scrolled {
		return "driven by scrolling"
	}
	text := fmt.Sprintf("%dms %s", Round(m.Duration), Value(m.Easing))
	if m.Delay != 0 {
		text += fmt.Sprintf(" after %dms", Round(m.Delay))
	}
	if m.Iterations == 0 {
		return text + ", endless"
	} else if m.Iterations != 1 {
		text += fmt.Sprintf(", %g times", m.Iterations)
	}
	return text
}

// decorative reports whether an animation only changes colours, as one does on most hovers.
func decorative(m *wire.Motion) bool {
	return !ByBrowser(m) && !slices.ContainsFunc(m.Tweens, func(t wire.Tween) bool {
		return !strings.HasSuffix(t.Property, "color") && t.Property != "box-shadow" && t.Property != "visibility"
	})
}

// motionDrafts tells of each animation's start and end, and once of how far an unfinished one has come.
// Transitions that run together on an element are one event.
func motionDrafts(plays []*Play, from int) []draft {
	var drafts []draft
	together := map[string]int{}
	add := func(p *Play, d draft, what, how string) {
		m := p.Start.Motion
		d.ref, d.minor = p.Start.Ref, d.minor || decorative(m)
		key := fmt.Sprint(d.kind, d.ref, Title(m), Round(p.Start.T), how)
		if at, known := together[key]; known && m.Kind == "transition" {
			drafts[at].detail = strings.TrimSuffix(drafts[at].detail, ", "+how) + ", " + what + ", " + how
			drafts[at].minor = drafts[at].minor && d.minor
			return
		}
		d.detail = strings.TrimSpace(Title(m)+" "+what) + ", " + how
		together[key], drafts = len(drafts), append(drafts, d)
	}
	for _, p := range plays {
		m := p.Start.Motion
		// A group's animation stands for the cross-fade inside it.
		if p.Start.Aside || ByBrowser(m) && !strings.Contains(m.Pseudo, "-group") {
			continue
		}
		if p.at[0] >= from {
			add(p, draft{kind: wire.AnimationStarted, t: p.Start.T, duration: m.Delay + m.Duration*m.Iterations}, p.tweens(), timing(m))
		}
		properties := ""
		if m.Kind == "transition" && len(m.Tweens) > 0 {
			properties = Word(m.Tweens[0].Property)
		}
		if p.Progress != nil && p.at[1] >= from && (p.End == nil || m.Iterations == 0) {
			trace := p.Progress.Trace
			how := fmt.Sprintf("%s at %d%% of iteration %d", Word(trace.State), Round(100*trace.Progress), Round(trace.Iteration)+1)
			add(p, draft{kind: wire.AnimationProgressed, t: p.Progress.T, minor: trace.State != "paused"}, properties, how)
		}
		if p.End != nil && p.at[2] >= from {
			finished := p.End.Trace.State == "finished"
			how := fmt.Sprintf("after %dms", Round(p.End.T-p.Start.T))
			if !finished {
				how = fmt.Sprintf("cancelled at %d%%", Round(100*p.End.Trace.Progress))
			}
			add(p, draft{kind: wire.AnimationFinished, t: p.End.T, minor: finished || m.Iterations == 0}, properties, how)
		}
	}
	return drafts
}
