// Package styles finds a page's CSS rule in a source file: CSS, SCSS or Less, alone or inside a
// component's file.
package styles

import (
	"path"
	"slices"
	"strings"
)

// Position is a place in a file. Both count from 1.
type Position struct{ Line, Column int }

type declaration struct {
	property, value string
	at              Position
}

// block is a rule, or an at-rule inside one, with its nesting resolved.
type block struct {
	selectors    []string
	conditions   []string
	declarations []declaration
	includes     bool
	at           Position
	// part is where in the file its sheet starts.
	part int
}

// Sheet is the rules of one file.
type Sheet struct{ blocks []*block }

// Bounds on the nesting that is followed, and on the selectors that it may multiply into.
const (
	maxDepth     = 32
	maxSelectors = 64
)

// IsSheet reports whether a file holds nothing but styles.
func IsSheet(name string) bool {
	return slices.Contains([]string{".css", ".scss", ".sass", ".less", ".styl", ".pcss"}, path.Ext(name))
}

// Scan reads a file's rules. In a file that is no style sheet, they are in style elements and in
// tagged templates.
func Scan(name, text string) Sheet {
	s := scanner{text: text, line: 1, slashComments: path.Ext(name) != ".css"}
	if IsSheet(name) {
		s.rules(0, len(text))
		return s.Sheet
	}
	for start, end := range embedded(text) {
		s.rules(start, end)
	}
	return s.Sheet
}

type scanner struct {
	Sheet
	text          string
	slashComments bool
	// line starts at lineStart, and has been counted up to counted.
	line, lineStart, counted int
}

// position must be asked in the order of the text.
func (s *scanner) position(at int) Position {
	for ; s.counted < at; s.counted++ {
		if s.text[s.counted] == '\n' {
			s.line, s.lineStart = s.line+1, s.counted+1
		}
	}
	return Position{s.line, at - s.lineStart + 1}
}

func (s *scanner) rules(at, end int) {
	open, tooDeep, part := []*block{{}}, 0, at
	for at < end {
		statement, start, stop := s.statement(at, end)
		top := open[len(open)-1]
		at = stop + 1
		if stop < end && s.text[stop] == '{' {
			if len(open) == maxDepth {
				tooDeep++
				continue
			}
			inner := top.nest(statement)
			inner.at, inner.part = s.position(start), part
			open, s.blocks = append(open, inner), append(s.blocks, inner)
			continue
		}
		if strings.HasPrefix(statement, "@") || strings.HasPrefix(statement, ".") {
			top.includes = true
		} else if property, value, found := strings.Cut(statement, ":"); found {
			top.declarations = append(top.declarations, declaration{strings.ToLower(strings.TrimSpace(property)), value, s.position(start)})
		}
		if closes := stop < end && s.text[stop] == '}'; closes && tooDeep > 0 {
			tooDeep--
		} else if closes && len(open) > 1 {
			open = open[:len(open)-1]
		}
	}
}

// statement reads up to the next brace or semicolon, and returns what it read without comments.
func (s *scanner) statement(at, end int) (statement string, start, stop int) {
	var text strings.Builder
	past := func(from int, mark string) int {
		if found := strings.Index(s.text[min(from, end):end], mark); found >= 0 {
			return from + found + len(mark)
		}
		return end
	}
	for start = at; at < end; {
		rest, next := s.text[at:end], at+1
		switch b := rest[0]; {
		case strings.HasPrefix(rest, "/*"):
			at = past(at+2, "*/")
			continue
		case s.slashComments && strings.HasPrefix(rest, "//"):
			at = past(at, "\n")
			continue
		case b == '{' || b == '}' || b == ';':
			return strings.TrimSpace(text.String()), start, at
		case b == '"' || b == '\'':
			next = past(at+1, rest[:1])
		case b == '\\':
			next = min(at+2, end)
		case strings.HasPrefix(rest, "url("):
			next = past(at, ")")
		case strings.HasPrefix(rest, "#{"), strings.HasPrefix(rest, "${"), strings.HasPrefix(rest, "@{"):
			next = past(at, "}")
		}
		if text.Len() > 0 || rest[0] > ' ' {
			if text.Len() == 0 {
				start = at
			}
			text.WriteString(s.text[at:next])
		}
		at = next
	}
	return strings.TrimSpace(text.String()), start, end
}

func (b *block) nest(prelude string) *block {
	inner := &block{conditions: b.conditions}
	if strings.HasPrefix(prelude, "@") {
		if inner.selectors = b.selectors; isCondition(prelude) {
			inner.conditions = append(slices.Clone(b.conditions), prelude)
		}
		return inner
	}
	own := splitList(prelude)
	if len(b.selectors) == 0 {
		inner.selectors = own
	}
	for _, outer := range b.selectors {
		for _, selector := range own {
			if !strings.Contains(selector, "&") {
				selector = "& " + selector
			}
			if len(inner.selectors) < maxSelectors && strings.Count(selector, "&")*len(outer) < 1000 {
				inner.selectors = append(inner.selectors, strings.ReplaceAll(selector, "&", outer))
			}
		}
	}
	return inner
}

func isCondition(prelude string) bool {
	return slices.ContainsFunc([]string{"@media", "@container", "@supports", "@layer", "@include"}, func(name string) bool {
		return strings.HasPrefix(prelude, name)
	})
}

// splitList splits a selector list at the commas outside brackets.
func splitList(list string) (selectors []string) {
	depth, start := 0, 0
	for i, r := range list + "," {
		if r == '(' || r == '[' {
			depth++
		} else if r == ')' || r == ']' {
			depth--
		} else if r == ',' && depth == 0 {
			selectors, start = append(selectors, strings.TrimSpace(list[start:i])), i+1
		}
	}
	return selectors
}
