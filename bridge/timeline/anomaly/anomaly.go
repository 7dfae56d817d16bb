// Package anomaly finds the faults in a recording, each with its evidence and its cause. A detector is a
// pure function in a file of its own.
package anomaly

import (
	"cmp"
	"slices"
	"sort"
	"sync"

	"layoutdelta/bridge/timeline"
	"layoutdelta/bridge/wire"
)

var detectors = []func(*evidence) []wire.Anomaly{visibility, geometry, stacking, mismatch, instability, jank, scrollLinked, state}

// actionReach is for how many milliseconds what happens is put down to an action.
const actionReach = 5000

// evidence is a recording sorted for the detectors. Each list is in the order of time.
type evidence struct {
	timeline.Recording
	// exams are the ones to judge, and appearances every sample in which something came or went.
	exams, actions, appearances []*wire.Sample
	// sights are all the exams, early or not, by when their subject appeared.
	sights []*wire.Sample
	// boxes, and restylings of any other kind, are in the order of their ends.
	boxes, restylings func() []*wire.Sample
	plays             []*timeline.Play
	// reflows are the plays that move other things.
	reflows []*timeline.Play
	// animated holds each element's plays.
	animated map[string][]*timeline.Play
}

func gather(rec timeline.Recording, early bool) *evidence {
	byStart := func(samples []*wire.Sample) []*wire.Sample {
		slices.SortStableFunc(samples, func(a, b *wire.Sample) int { return cmp.Compare(timeline.Began(a), timeline.Began(b)) })
		return samples
	}
	byEnd := func(kinds ...wire.SampleKind) func() []*wire.Sample {
		return sync.OnceValue(func() []*wire.Sample {
			samples := rec.Of(kinds...)
			slices.SortStableFunc(samples, func(a, b *wire.Sample) int { return cmp.Compare(a.T, b.T) })
			return samples
		})
	}
	e := &evidence{
		boxes: byEnd(wire.SawBox), restylings: byEnd(wire.SawStyle, wire.SawMotion),
		Recording: rec, plays: rec.Plays(), animated: map[string][]*timeline.Play{}, sights: byStart(rec.Of(wire.SawExam)),
		actions:     byStart(rec.Of(wire.SawAction)),
		appearances: byStart(rec.Of(wire.SawMount, wire.SawUnmount, wire.SawVisibility, wire.SawText)),
	}
	e.actions = slices.DeleteFunc(e.actions, func(s *wire.Sample) bool {
		return s.Name == string(wire.OpenPage) || s.Name == string(wire.ReloadPage) || s.Name == string(wire.Pause)
	})
	for _, s := range e.sights {
		if (s.Exam != nil && s.Exam.Early || s.Claim != nil && s.Claim.Early) == early {
			e.exams = append(e.exams, s)
		}
	}
	for _, play := range e.plays {
		e.animated[play.Start.Ref] = append(e.animated[play.Start.Ref], play)
		if laysOut(play.Start.Motion) != "" {
			e.reflows = append(e.reflows, play)
		}
	}
	slices.SortStableFunc(e.reflows, func(a, b *timeline.Play) int { return cmp.Compare(a.Start.T, b.Start.T) })
	return e
}

// Find returns every fault in the order of time. The same fault on several elements at once is one.
func Find(rec timeline.Recording) []wire.Anomaly {
	e := gather(rec, false)
	var found []wire.Anomaly
	for _, detect := range detectors {
		found = append(found, detect(e)...)
	}
	slices.SortStableFunc(found, func(a, b wire.Anomaly) int { return cmp.Compare(a.T, b.T) })
	const togetherMs = 600
	var distinct []wire.Anomaly
	for _, a := range found {
		at := len(distinct) - 1
		for at >= 0 && a.T-distinct[at].T <= togetherMs && !same(distinct[at], a) {
			at--
		}
		if at < 0 || a.T-distinct[at].T > togetherMs {
			distinct = append(distinct, a)
		} else if distinct[at].Element.Ref != a.Element.Ref && distinct[at].Culprit != a.Culprit {
			distinct[at].Others++
		}
	}
	return distinct
}

func same(a, b wire.Anomaly) bool {
	related := a.Culprit == b.Culprit || a.Element.Label == b.Element.Label
	return a.Kind == b.Kind && related && (a.Property == b.Property || a.Element.Ref == b.Element.Ref) && a.Kind != wire.MainThreadJank
}

// Doubts reports whether an early exam from a time on would show a fault if it were the final one.
func Doubts(rec timeline.Recording, since float64) bool {
	e := gather(rec, true)
	e.exams = slices.DeleteFunc(e.exams, func(s *wire.Sample) bool { return s.T < since })
	return len(unseen(e))+len(clipped(e))+len(stacking(e))+len(disagreements(e)) > 0
}

// between returns those of samples, which are in order, that began from one time to another.
func between(samples []*wire.Sample, from, to float64) []*wire.Sample {
	return during(samples, timeline.Began, from, to)
}

// ended returns those of samples, which are in the order of their ends, that ended from one time to another.
func ended(samples []*wire.Sample, from, to float64) []*wire.Sample {
	return during(samples, func(s *wire.Sample) float64 { return s.T }, from, to)
}

func during[T any](ordered []T, when func(T) float64, from, to float64) []T {
	first := sort.Search(len(ordered), func(i int) bool { return when(ordered[i]) >= from })
	end := sort.Search(len(ordered), func(i int) bool { return when(ordered[i]) > to })
	return ordered[first:max(first, end)]
}

// prompted reports whether someone acted shortly before a time.
func (e *evidence) prompted(t float64) bool { return len(between(e.actions, t-actionReach, t+30)) > 0 }

func (e *evidence) anomaly(kind wire.AnomalyKind, s *wire.Sample, ref, evidence string, c cause) wire.Anomaly {
	return wire.Anomaly{
		Kind: kind, T: timeline.Round(timeline.Began(s)), Element: e.Mention(ref), Evidence: evidence,
		Cause: c.text, Culprit: c.ref, Property: c.property,
	}
}

// cause is a sentence, with the element and the CSS property whose rule is worth looking up.
type cause struct{ text, ref, property string }
