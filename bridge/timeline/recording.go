// Package timeline folds a recording's samples into a few events that say what happened. It is pure:
// the same samples always give the same events.
package timeline

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"layoutdelta/bridge/wire"
)

// ByAgent is the From of an action that an agent asked for.
const ByAgent = "agent"

// Recording is all that was seen of a page. Samples are in the order of their arrival, which is
// nearly that of their times.
type Recording struct {
	FPS     int
	Samples []wire.Sample
	nodes   map[string]wire.Node
}

// Add appends samples.
func (r *Recording) Add(samples ...wire.Sample) {
	if r.nodes == nil {
		r.nodes = map[string]wire.Node{}
	}
	for i := range samples {
		if node := samples[i].Node; node != nil {
			r.nodes[node.Ref] = *node
		}
	}
	r.Samples = append(r.Samples, samples...)
}

// Snapshot is a copy that may be read while r grows.
func (r Recording) Snapshot() Recording {
	return Recording{FPS: r.FPS, Samples: slices.Clip(r.Samples), nodes: maps.Clone(r.nodes)}
}

// Of lists the samples of some kinds.
func (r Recording) Of(kinds ...wire.SampleKind) []*wire.Sample {
	var found []*wire.Sample
	for i := range r.Samples {
		if slices.Contains(kinds, r.Samples[i].Kind) {
			found = append(found, &r.Samples[i])
		}
	}
	return found
}

// Node is an element as it was when it was first told of.
func (r Recording) Node(ref string) wire.Node {
	if node, known := r.nodes[ref]; known {
		return node
	}
	return wire.Node{Ref: ref}
}

// Mention names an element.
func (r Recording) Mention(ref string) wire.Mention {
	if ref == "" {
		return wire.Mention{}
	}
	node := r.Node(ref)
	return wire.Mention{Ref: Word(ref), Label: label(node), Text: node.Text}
}

func label(node wire.Node) string {
	if node.Anchors.ID != "" {
		return Word(node.Kind) + "#" + Word(node.Anchors.ID)
	}
	if class := node.Anchors.PlainClass(); class != "" {
		return Word(node.Kind) + "." + Word(class)
	}
	return Word(node.Kind)
}

// Name is how an element is known inside a sentence.
func Name(node wire.Node) string { return Word(node.Ref) + " " + label(node) }

// Word keeps of a page's name, such as a class or a property, only what cannot pass for a sentence.
func Word(name string) string {
	return cut(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("-_:", r) {
			return r
		}
		return '_'
	}, name), 32)
}

// Quote is how a page's text appears in a sentence.
func Quote(text string, limit int) string {
	return strconv.QuoteToGraphic(cut(wire.Redact(text), limit))
}

// Value is a CSS value or a state. It is quoted unless it is made of numbers and single keywords.
func Value(text string) string {
	plain := text != "" && len(text) <= 48 && (!strings.Contains(text, " ") || strings.ContainsAny(text[:1], "-0123456789") || strings.HasSuffix(text, ")"))
	if plain && !strings.ContainsFunc(text, func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(" ,.%()-/", r)
	}) {
		return strings.ReplaceAll(text, ", ", ",")
	}
	return Quote(text, 48)
}

func cut(text string, limit int) string {
	if runes := []rune(text); len(runes) > limit {
		return string(runes[:limit-1]) + "…"
	}
	return text
}

// Round is a time or a length as it is told.
func Round(v float64) int { return int(math.Round(v)) }

// Move is a distance along both axes.
func Move(dx, dy float64) string { return signed(dx) + "," + signed(dy) }

func signed(v float64) string {
	if Round(v) == 0 {
		return "0"
	}
	return fmt.Sprintf("%+d", Round(v))
}

// Size is a box's width and height.
func Size(b wire.Box) string { return fmt.Sprintf("%dx%d", Round(b.W), Round(b.H)) }

func place(b wire.Box) string { return fmt.Sprintf("%s @ %d,%d", Size(b), Round(b.X), Round(b.Y)) }

// Numbers are those in a CSS value, in their order.
func Numbers(value string) []float64 {
	var numbers []float64
	for _, field := range strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune("(), /", r) }) {
		if number, err := strconv.ParseFloat(strings.TrimRight(field, "pxdeg%"), 64); err == nil {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

// Began is when a sample's change began.
func Began(s *wire.Sample) float64 {
	if s.Since > 0 {
		return s.Since
	}
	return s.T
}
