package anomaly

import (
	"fmt"
	"slices"
	"strings"

	"layoutdelta/bridge/timeline"
	"layoutdelta/bridge/wire"
)

// state reports controls whose state and rendering disagree after an action, and handlers that threw
// and changed nothing.
func state(e *evidence) []wire.Anomaly { return append(disagreements(e), deadHandlers(e)...) }

func disagreements(e *evidence) (found []wire.Anomaly) {
	for _, sample := range e.exams {
		if sample.Claim == nil || !e.prompted(timeline.Began(sample)) {
			continue
		}
		claim := sample.Claim
		judge := e.repainting
		if claim.Attribute == "aria-expanded" || claim.Attribute == "open" || sample.Exam != nil {
			judge = e.disclosure
		}
		if rendering, c := judge(sample); rendering != "" {
			verb := "became"
			if claim.Before == claim.Now {
				verb = "stayed"
			}
			evidence := fmt.Sprintf("%s %s %s, but %s", timeline.Word(claim.Attribute), verb, timeline.Value(claim.Now), rendering)
			found = append(found, e.anomaly(wire.StateRenderMismatch, sample, sample.Ref, evidence, c))
		}
	}
	return found
}

// changes returns what came, went or was reworded from an action until its exam.
func (e *evidence) changes(sample *wire.Sample) []*wire.Sample {
	return between(e.appearances, timeline.Began(sample)-30, sample.T)
}

// reshaped reports whether an element, or with no ref any, moved or changed its size in that time.
func (e *evidence) reshaped(sample *wire.Sample, ref string) bool {
	return slices.ContainsFunc(ended(e.boxes(), timeline.Began(sample)-30, sample.T), func(s *wire.Sample) bool {
		return s.Ref == ref || ref == "" && s.Ref != sample.Ref
	})
}

// disclosure judges a state that says whether something else can be seen.
func (e *evidence) disclosure(sample *wire.Sample) (string, cause) {
	claim, s := sample.Claim, scene{sample.Exam}
	open, changed := claim.Now == "true", claim.Before != claim.Now && claim.Before != ""
	if s.Exam == nil || claim.Attribute == "aria-expanded" && claim.Controls == "" {
		return e.unnamedDisclosure(sample)
	}
	target := s.subject()
	leaf, has := s.witness()
	touched := e.reshaped(sample, s.Subject) || slices.ContainsFunc(e.changes(sample), func(c *wire.Sample) bool {
		return c.Ref == s.Subject && c.Kind != wire.SawText
	})
	switch {
	case claim.Attribute == "hidden" || claim.Attribute == "popover-open":
		if changed && s.seen() {
			return "it is still drawn", target.blame("display", s.Subject)
		}
	case !has || s.within(sample.Ref, s.Subject) && claim.Attribute != "open":
	case open && !s.seen() && (changed || touched) && !s.forReaders(leaf):
		v, veiled := s.veilOver(leaf)
		// What did open, and is hidden some other way, is a fault of visibility or geometry.
		if e.examinedAsOpened(sample) && v.property != "display" || e.showedOther(sample) && !s.within(v.by.ref(), s.Subject) {
			break
		}
		evidence := target.name() + " cannot be seen"
		switch cut := s.cutOf(leaf); {
		case veiled:
		case cut.by.ref() == "":
			v = s.displacer(leaf)
		case along(cut.by.Node.Box, cut.vertical).length() < 1:
			return evidence, s.flattener(cut, "")
		default:
			return evidence, s.clipper(cut)
		}
		return evidence, v.by.blame(v.property, "")
	case open || !s.seen() || claim.Attribute == "aria-selected":
	case claim.Attribute == "open" && target.Node.Kind == "dialog" && changed:
		return "it is still drawn", target.blame("display", s.Subject)
	case claim.Attribute == "open" || target.has("hidden"):
	case changed && !touched && !slices.ContainsFunc(e.changes(sample), func(c *wire.Sample) bool { return c.Kind != wire.SawText }):
		return target.name() + " is still shown", cause{"no rule or render follows the state", s.Subject, "display"}
	case !changed && target.Appeared >= timeline.Began(sample):
		return target.name() + " was shown", cause{"the handler does not set the attribute", sample.Ref, ""}
	}
	return "", cause{}
}

// unnamedDisclosure judges a state that does not say what it is about. The exam, if there is one, is of
// the element that follows the control.
func (e *evidence) unnamedDisclosure(sample *wire.Sample) (string, cause) {
	claim, s := sample.Claim, scene{sample.Exam}
	if claim.Before == "false" && claim.Now == "false" && s.Exam != nil && s.subject().Appeared >= timeline.Began(sample) && s.seen() {
		return s.subject().name() + " was shown", cause{"the handler does not set the attribute", sample.Ref, ""}
	}
	came := slices.ContainsFunc(e.changes(sample), func(c *wire.Sample) bool { return c.Ref != sample.Ref })
	switch {
	case claim.Before != "false" || claim.Now != "true" || came || e.reshaped(sample, ""):
		return "", cause{}
	case claim.Controls != "":
		return "nothing appeared", cause{"no element has the id " + timeline.Quote(claim.Controls, 40) + " that aria-controls names", sample.Ref, ""}
	case s.Exam != nil && len(s.Leaves) > 0 && !s.seen():
		if v, veiled := s.veilOver(s.Leaves[0]); veiled {
			return "nothing appeared", v.by.blame(v.property, "")
		}
	}
	return "nothing appeared", cause{"no rule or render follows the state", sample.Ref, ""}
}

func (e *evidence) examinedAsOpened(sample *wire.Sample) bool {
	since := timeline.Began(sample)
	return slices.ContainsFunc(between(e.sights, since-50, since+sameTurn), func(other *wire.Sample) bool {
		return other.Exam != nil && (scene{other.Exam}).appeared() && (scene{sample.Exam}).within(sample.Exam.Subject, other.Exam.Subject) && !(scene{other.Exam}).seen()
	})
}

// repainting judges a state that the control itself should show.
func (e *evidence) repainting(sample *wire.Sample) (string, cause) {
	claim := sample.Claim
	if claim.Before != claim.Now {
		if claim.Repainted || len(e.changes(sample)) > 0 || e.reshaped(sample, "") || e.restyledOther(sample) {
			return "", cause{}
		}
		return "it is drawn as before", cause{"no rule or render follows the state", sample.Ref, ""}
	}
	for class := range strings.FieldsSeq(claim.Class) {
		ending := class[strings.LastIndexAny(class, "-_")+1:]
		if claim.Repainted && slices.Contains([]string{"on", "off", "checked", "selected", "pressed", "active"}, strings.ToLower(ending)) {
			return "it is drawn anew with class " + timeline.Word(class) + " toggled", cause{"the handler does not set the attribute", sample.Ref, ""}
		}
	}
	return "", cause{}
}

func (e *evidence) restyledOther(sample *wire.Sample) bool {
	return slices.ContainsFunc(ended(e.restylings(), timeline.Began(sample), sample.T), func(s *wire.Sample) bool { return s.Ref != sample.Ref })
}

func deadHandlers(e *evidence) (found []wire.Anomaly) {
	// An error is the action's if it comes this soon, and a change if it comes this soon after the error.
	const soon = 600
	// An error's time and an action's are rounded apart.
	const slack = 5
	for _, s := range e.Of(wire.SawError) {
		if s.Name != "uncaught" {
			continue
		}
		actions := slices.DeleteFunc(slices.Clone(between(e.actions, s.T-soon, s.T+slack)), func(a *wire.Sample) bool { return a.Ref == "" })
		if len(actions) == 0 {
			continue
		}
		action := actions[len(actions)-1]
		window := &wire.Sample{Ref: action.Ref, Since: action.T + 25, T: s.T + soon}
		if next := between(e.actions, s.T+slack, window.T); len(next) > 0 {
			window.T = timeline.Began(next[0])
		}
		if len(e.changes(window)) > 0 || e.reshaped(window, "") {
			continue
		}
		a := e.anomaly(wire.StateRenderMismatch, action, action.Ref, "its handler threw, and nothing changed", cause{text: timeline.Quote(s.To, 160)})
		if s.From != "" {
			a.Script = &wire.Call{URL: s.From, Line: s.Count, Column: 1}
		}
		found = append(found, a)
	}
	return found
}
