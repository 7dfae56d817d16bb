package timeline

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"layoutdelta/bridge/wire"
)

const (
	frameMs = 1000.0 / 60
	// longestStall is the longest pause that still belongs to one motion.
	longestStall = 500
	// shapeSamples is how many samples it takes to tell a curve from a line.
	shapeSamples = 6
)

// Track is one unbroken run of changes to an element's box, a style or a scroll offset.
type Track struct {
	Samples []*wire.Sample
	// Animated says that an animation object was running on the element meanwhile.
	Animated bool
}

// Tracks splits the box, style and scroll samples from index from on into runs. An action ends them all.
func (r Recording) Tracks(from int) []*Track {
	type key struct {
		kind      wire.SampleKind
		ref, name string
	}
	gap := max(longestStall, 2500/float64(max(r.FPS, 1)))
	open, running := map[key]*Track{}, map[string]int{}
	var tracks []*Track
	for i := from; i < len(r.Samples); i++ {
		s := &r.Samples[i]
		switch s.Kind {
		case wire.SawAction:
			if s.From != ByAgent && s.Name != "type" {
				clear(open)
			}
		case wire.SawMotion:
			running[s.Ref]++
		case wire.SawEnd:
			running[s.Ref] = max(0, running[s.Ref]-1)
		case wire.SawBox, wire.SawStyle, wire.SawScroll:
			if s.Kind != wire.SawStyle && (s.Box == nil || s.Was == nil) {
				continue
			}
			k := key{s.Kind, s.Ref, s.Name}
			track := open[k]
			if track == nil || Began(s)-track.Last().T > gap {
				track = &Track{}
				open[k], tracks = track, append(tracks, track)
			}
			track.Samples = append(track.Samples, s)
			track.Animated = track.Animated || running[s.Ref] > 0
		}
	}
	return tracks
}

// First is the track's first sample.
func (t *Track) First() *wire.Sample { return t.Samples[0] }

// Last is the track's last sample.
func (t *Track) Last() *wire.Sample { return t.Samples[len(t.Samples)-1] }

// Path is how far a box or a scroll offset has come at each sample.
func (t *Track) Path() []wire.Delta {
	path := make([]wire.Delta, len(t.Samples))
	var sum wire.Box
	for i, s := range t.Samples {
		sum = sum.Plus(s.Box.Since(*s.Was))
		path[i] = sum.Since(wire.Box{})
	}
	return path
}

// span is when the track began, and how long it took; 0 for a jump. The first step took a frame too.
func (t *Track) span() (start, duration float64) {
	start = Began(t.First())
	if duration = t.Last().T - start; duration > 0 && (len(t.Samples) > 2 || t.First().Since > 0) {
		return start, duration + frameMs
	}
	return start, duration
}

// manner tells how values, one for each sample and counted from 0, got to the last of them.
func (t *Track) manner(values []float64, unit string) string {
	start, duration := t.span()
	if duration == 0 {
		return ""
	}
	parts := []string{fmt.Sprintf(" in %dms", Round(duration))}
	if len(values) < 3 {
		return parts[0]
	}
	end := values[len(values)-1]
	beyond := max(slices.Max(values)-max(end, 0), min(end, 0)-slices.Min(values))
	turns := turnsIn(values)
	stall := t.stall()
	switch {
	case end != 0 && beyond > 0.02*math.Abs(end) && beyond < math.Abs(end):
		parts = append(parts, fmt.Sprintf("overshoot %.3g%s", beyond, unit))
	case turns == 0 && stall == "" && !t.Animated && len(values) >= shapeSamples && end != 0:
		parts[0] += " " + easing(func(share float64) float64 { return t.valueAt(values, start-frameMs, share*duration) / end })
	}
	if turns > 1 {
		parts = append(parts, fmt.Sprintf("turning %d times", turns))
	}
	if stall != "" {
		parts = append(parts, stall)
	}
	return strings.Join(parts, ", ")
}

func turnsIn(values []float64) (turns int) {
	least := 0.01 * (max(slices.Max(values), 0) - min(slices.Min(values), 0))
	heading, extreme := 0.0, 0.0
	for _, value := range values {
		switch step := value - extreme; {
		case step*heading > 0:
			extreme = value
		case math.Abs(step) > least:
			if heading != 0 {
				turns++
			}
			heading, extreme = step, value
		}
	}
	return turns
}

// stall finds the longest pause, if it is much longer than the usual time between samples.
func (t *Track) stall() string {
	if len(t.Samples) < shapeSamples {
		return ""
	}
	gaps := make([]float64, len(t.Samples)-1)
	for i := range gaps {
		gaps[i] = t.Samples[i+1].T - t.Samples[i].T
	}
	longest := slices.Max(gaps)
	at := slices.Index(gaps, longest)
	if longest < 100 || longest < 4*(t.Last().T-t.First().T-longest)/float64(len(gaps)-1) {
		return ""
	}
	return fmt.Sprintf("stalled %dms after %dms", Round(longest), Round(t.Samples[at].T-Began(t.First())))
}

func (t *Track) valueAt(values []float64, start, elapsed float64) float64 {
	lastT, last := start, 0.0
	for i, s := range t.Samples {
		if s.T >= start+elapsed && s.T > lastT {
			return last + (values[i]-last)*(start+elapsed-lastT)/(s.T-lastT)
		}
		lastT, last = s.T, values[i]
	}
	return last
}

// easing names the curve that is ahead of, or behind, a straight line as progress is.
func easing(progress func(share float64) float64) string {
	const margin = 0.06
	early, late := progress(0.25)-0.25, progress(0.75)-0.75
	switch {
	case early < -margin && late > margin:
		return "ease-in-out"
	case early+late > 2*margin:
		return "ease-out"
	case early+late < -2*margin:
		return "ease-in"
	default:
		return "linear"
	}
}

// dominant is the coordinate in which a path goes farthest, and the point where it does.
func dominant(path []wire.Delta) (values []float64, farthest wire.Delta) {
	axis, reach := 0, 0.0
	for _, d := range path {
		for i, v := range [...]float64{d.Dx, d.Dy, d.Dw, d.Dh} {
			if math.Abs(v) > reach {
				axis, reach, farthest = i, math.Abs(v), d
			}
		}
	}
	values = make([]float64, len(path))
	for i, d := range path {
		values[i] = [...]float64{d.Dx, d.Dy, d.Dw, d.Dh}[axis]
	}
	return values, farthest
}

func change(d wire.Delta) string {
	var parts []string
	if move := Move(d.Dx, d.Dy); move != "0,0" {
		parts = append(parts, "moved "+move)
	}
	if Round(d.Dw) != 0 || Round(d.Dh) != 0 {
		parts = append(parts, "resized "+signed(d.Dw)+"x"+signed(d.Dh))
	}
	return strings.Join(parts, ", ")
}

// draft folds a track into its key points. It is false for one that came to nothing a person could see.
func (t *Track) draft() (draft, bool) {
	first, last := t.First(), t.Last()
	start, duration := t.span()
	d := draft{t: start, duration: duration, ref: first.Ref}
	if first.Kind == wire.SawStyle {
		return t.styleDraft(d)
	}
	path := t.Path()
	values, farthest := dominant(path)
	end := path[len(path)-1]
	if first.Kind == wire.SawScroll {
		d.kind, d.detail = wire.ScrollChanged, fmt.Sprintf("by %s to %d,%d%s", Move(end.Dx, end.Dy), Round(last.Box.X), Round(last.Box.Y), t.manner(values, "px"))
		return d, change(farthest) != ""
	}
	d.kind, d.like = wire.RectChanged, change(end)
	if d.like == "" {
		d.like = change(farthest) + " and back"
	} else if reach, net := math.Abs(farthest.Dx)+math.Abs(farthest.Dy), math.Abs(end.Dx)+math.Abs(end.Dy); reach > 2*net+2 {
		d.like += " by way of " + Move(farthest.Dx, farthest.Dy)
	}
	d.detail = d.like + " to " + place(*last.Box) + t.manner(values, "px")
	const jitter = 2
	d.slight = max(math.Abs(farthest.Dx), math.Abs(farthest.Dy), math.Abs(farthest.Dw), math.Abs(farthest.Dh)) <= jitter
	// A box that grows makes its ancestors grow, and they come before it.
	d.innermost = Move(end.Dx, end.Dy) == "0,0"
	return d, change(farthest) != ""
}

func (t *Track) styleDraft(d draft) (draft, bool) {
	first, last := t.First(), t.Last()
	var values []float64
	if from := Numbers(first.From); len(from) == 1 {
		for _, s := range t.Samples {
			if to := Numbers(s.To); len(to) == 1 {
				values = append(values, to[0]-from[0])
			}
		}
	}
	if len(values) != len(t.Samples) {
		values = nil
	}
	d.kind, d.minor = wire.StyleChanged, strings.HasSuffix(first.Name, "color")
	d.like = fmt.Sprintf("%s %s → %s", Word(first.Name), Value(first.From), Value(last.To))
	if first.From == last.To {
		d.like = fmt.Sprintf("%s %s → %s and back", Word(first.Name), Value(first.From), Value(t.Samples[(len(t.Samples)-1)/2].To))
	}
	d.detail = d.like + t.manner(values, "")
	return d, true
}
