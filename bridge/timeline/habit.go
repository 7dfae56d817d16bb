package timeline

import (
	"slices"
	"strings"
	"unicode"

	"layoutdelta/bridge/wire"
)

// series is one element's changes, or the comings and goings of elements of one kind.
type series struct {
	of   string
	text bool
}

// WithoutHabits is a copy in which whatever the page has kept doing by itself, from since until now, is set aside.
func (r Recording) WithoutHabits(since, now float64) Recording {
	own := []wire.SampleKind{
		wire.SawMount, wire.SawUnmount, wire.SawVisibility, wire.SawBox, wire.SawStyle, wire.SawAttribute, wire.SawText,
		wire.SawMotion, wire.SawEntry, wire.SawOverlap, wire.SawMore,
	}
	r.Samples = slices.Clone(r.Samples)
	all := map[series][]*wire.Sample{}
	for _, s := range r.Of(own...) {
		key := series{s.Ref, s.Kind == wire.SawText}
		if s.Kind == wire.SawMount || s.Kind == wire.SawUnmount {
			key.of = label(r.Node(s.Ref))
		}
		if s.T >= since && (s.T <= now || s.Kind == wire.SawMore) {
			all[key] = append(all[key], s)
		}
	}
	// A busy page's changes are not all sampled, so the like of a row or a cell with a habit has it too.
	kin := func(s *wire.Sample) series {
		node := r.Node(s.Ref)
		return series{node.Parent + " " + label(node), s.Kind == wire.SawText}
	}
	passing := map[series]bool{}
	for key, samples := range all {
		// A count that turns into a word has come to its end.
		last := samples[len(samples)-1]
		if !isHabit(samples, now) || key.text && wording(last.From) != wording(last.To) {
			continue
		}
		for _, s := range samples {
			s.Aside = true
			if key.text || s.Kind == wire.SawMount {
				passing[kin(s)] = true
			}
		}
	}
	for key, samples := range all {
		for _, s := range samples {
			s.Aside = s.Aside || passing[kin(s)] && (!key.text || wording(s.From) == wording(s.To) && wording(samples[len(samples)-1].To) == wording(s.To))
		}
	}
	return r
}

// isHabit reports whether samples came in many turns, and the next is still to be expected.
func isHabit(samples []*wire.Sample, now float64) bool {
	const leastTurns, leastAge, lateness = 4, 1000, 500
	times := make([]float64, len(samples))
	for i, s := range samples {
		times[i] = s.T
	}
	slices.Sort(times)
	times = slices.Compact(times)
	var longest float64
	for i := 1; i < len(times); i++ {
		longest = max(longest, times[i]-times[i-1])
	}
	turns := 1
	for i := 1; i < len(times); i++ {
		if times[i]-times[i-1] >= longest/3 {
			turns++
		}
	}
	last := times[len(times)-1]
	steady := last-times[0]-longest >= leastAge && (turns >= leastTurns || longest < 2*lateness)
	return steady && len(times) >= leastTurns && now-last < max(2*longest, lateness)
}

func wording(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return r
		}
		return -1
	}, text)
}
