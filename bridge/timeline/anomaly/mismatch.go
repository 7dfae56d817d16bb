package anomaly

import (
	"fmt"
	"slices"
	"strings"

	"layoutdelta/bridge/timeline"
	"layoutdelta/bridge/wire"
)

// mismatch reports animations that ran and changed nothing, and declared ones that never ran.
func mismatch(e *evidence) (found []wire.Anomaly) {
	for _, play := range e.plays {
		if c, idle := whyIdle(play); idle {
			m := play.Start.Motion
			evidence := fmt.Sprintf("%s ran for %dms and changed nothing", timeline.Title(m), timeline.Round(m.Duration))
			found = append(found, e.anomaly(wire.AnimationMismatch, play.Start, play.Start.Ref, evidence, c))
		}
	}
	for _, s := range e.Of(wire.SawLapse) {
		if s.Lapse == nil {
			continue
		}
		if evidence, c := e.whyUnplayed(s); evidence != "" {
			found = append(found, e.anomaly(wire.AnimationMismatch, s, s.Ref, evidence, c))
		}
	}
	for _, s := range e.Of(wire.SawError) {
		if _, name, clash := strings.Cut(s.To, "duplicate view-transition-name: "); clash {
			c := cause{text: "several elements have view-transition-name: " + timeline.Word(name)}
			found = append(found, e.anomaly(wire.AnimationMismatch, s, "", "a view transition never ran", c))
		}
	}
	return found
}

func whyIdle(play *timeline.Play) (cause, bool) {
	// Pages use shorter animations to be told of things, and not to show them.
	const shortest = 50
	m, ref := play.Start.Motion, play.Start.Ref
	if m.Duration < shortest || len(m.Tweens) == 0 || strings.HasPrefix(m.Pseudo, "::view-transition") {
		return cause{}, false
	}
	for _, t := range m.Tweens {
		switch {
		case !t.Varies:
		case m.Inline && slices.Contains([]string{"transform", "translate", "scale", "rotate", "width", "height"}, t.Property):
			return cause{t.Property + " does nothing on an inline box (display: inline)", ref, "display"}, true
		case m.Static && slices.Contains([]string{"top", "right", "bottom", "left"}, t.Property):
			return cause{t.Property + " does nothing with position: static", ref, "position"}, true
		}
	}
	for _, seen := range []*wire.Sample{play.End, play.Progress} {
		if seen != nil && len(seen.Trace.Important) > 0 && seen.Trace.Span > 0 && !strings.HasPrefix(m.Easing, "step") {
			property := timeline.Word(seen.Trace.Important[0])
			return cause{"an !important " + property + " beats it", ref, property}, true
		}
	}
	if m.Kind != "keyframes" || play.End == nil || play.End.Trace.Span < 0.5 {
		return cause{}, false
	}
	varies := func(t wire.Tween) bool { return t.Varies || t.Property == "visibility" || t.Property == "display" }
	if slices.ContainsFunc(m.Tweens, varies) || slices.ContainsFunc(play.End.Trace.Tweens, varies) {
		return cause{}, false
	}
	t := m.Tweens[0]
	return cause{fmt.Sprintf("its keyframes have %s: %s throughout", timeline.Word(t.Property), timeline.Value(t.To)), ref, "animation-name"}, true
}

// played reports whether an element had an animation of any kind around a time.
func (e *evidence) played(ref string, t float64) bool {
	const before, after = 300, 500
	return slices.ContainsFunc(e.animated[ref], func(p *timeline.Play) bool {
		colours := !slices.ContainsFunc(p.Start.Motion.Tweens, func(t wire.Tween) bool { return !strings.HasSuffix(t.Property, "color") })
		return !colours && p.Start.T <= t+after && (p.End == nil || p.End.T >= t-before)
	})
}

func (e *evidence) whyUnplayed(s *wire.Sample) (string, cause) {
	lapse, t := s.Lapse, s.Lapse.Tween
	if lapse.Keyframes != "" {
		evidence := "animation " + timeline.Quote(lapse.Keyframes, 40) + " never ran"
		switch paused := t.Property == "animation-play-state"; {
		case paused && !e.prompted(s.T):
			return "", cause{}
		case paused:
			return evidence, cause{"animation-play-state: paused", s.Ref, t.Property}
		case lapse.Defined:
			return evidence, cause{"animation-duration is 0s", s.Ref, "animation-name"}
		}
		return evidence, cause{"no @keyframes has that name", s.Ref, "animation-name"}
	}
	property := timeline.Word(t.Property)
	if kind, _, _ := strings.Cut(property, "-"); lapse.Silenced != "" {
		return "its " + kind + " never ran", cause{"an !important " + property + " switches it off", s.Ref, property}
	}
	evidence := fmt.Sprintf("its %dms %s transition never ran", timeline.Round(lapse.Duration), property)
	auto := func(value string) bool {
		return value == "auto" || value == "none" || strings.HasSuffix(value, "-content")
	}
	sized := mentions(t.Property, "height", "width") || slices.Contains([]string{"top", "right", "bottom", "left"}, t.Property)
	switch {
	case e.played(s.Ref, s.T):
	case lapse.Important:
		return evidence, cause{fmt.Sprintf("%s: %s !important beats the new value", property, timeline.Value(t.From)), s.Ref, property}
	case lapse.Instead != "":
		return evidence, cause{"it names " + timeline.Word(lapse.Instead) + ", not " + property, s.Ref, "transition-property"}
	case lapse.Class != "":
		return evidence, cause{"nothing differs before and after class " + timeline.Word(lapse.Class), s.Ref, ""}
	case lapse.Before == "unmounted" && !e.prompted(s.T) && namedCurrent(layer{wire.Layer{Node: e.Node(s.Ref)}}):
		// The first slide, or tab, is meant to be there at once.
	case lapse.Before == "unmounted" && t.Property == "opacity" && t.To == "0":
		// Nothing is mounted in order to fade out.
	case lapse.Before == "unmounted":
		return evidence, cause{"it got its class in the frame in which it was mounted, so there was no style to start from", s.Ref, "transition-property"}
	case lapse.Before == "replaced":
		return evidence, cause{"it was mounted anew instead of updated", s.Ref, ""}
	case strings.HasPrefix(t.Property, "--") && lapse.Before == "":
		return evidence, cause{"no @property gives " + property + " a type", s.Ref, "transition-property"}
	case lapse.Before != "":
		// What is displayed at its starting values has its transition still to come.
		entering := t.Property == "opacity" && pixels(t.To) > pixels(t.From) || t.Property != "opacity" && (lapse.Listed || t.To == "none")
		if entering && (t.From != "none" || sized) {
			return evidence, cause{"it was display: none, with no @starting-style", s.Ref, "transition-property"}
		}
	case sized && auto(t.From) != auto(t.To):
		// Libraries that measure for themselves go between auto and the size that auto has.
		jumped := e.reshaped(&wire.Sample{Since: s.T - 50, T: s.T}, s.Ref)
		if t.From == "0px" || t.To == "0px" || lapse.Listed && (jumped || !mentions(t.Property, "height", "width")) {
			return evidence, cause{fmt.Sprintf("%s → %s cannot be interpolated", timeline.Value(t.From), timeline.Value(t.To)), s.Ref, property}
		}
	case lapse.Listed && t.Property == "display" && t.From == "none":
		return evidence, cause{"display has no values between none and " + timeline.Value(t.To), s.Ref, "transition-property"}
	case lapse.Listed && t.Property == "background-image" && strings.Contains(t.To, "gradient"):
		return evidence, cause{"gradients cannot be interpolated", s.Ref, property}
	}
	return "", cause{}
}
