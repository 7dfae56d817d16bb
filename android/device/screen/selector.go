package screen

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"layoutdelta/bridge/wire"
)

const selectorFix = `use a ref, or kinds, #id, [text="…"], [label="…"] and :nth-of-type(n), joined by spaces or >`

var (
	refPattern  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^e\d+$`) })
	termPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:(\s*>\s*|\s+)|([#.]?)([\w$-]+)|\[(text|label)=(?:"([^"]*)"|'([^']*)')\]|:nth-of-type\((\d+)\)|\*)`)
	})
)

func plainName(name string) bool {
	return !strings.ContainsFunc(name, func(r rune) bool {
		return r != '_' && r != '-' && (r < '0' || r > '9') && (r|0x20 < 'a' || r|0x20 > 'z')
	})
}

// All returns the nodes that a ref or a selector names. A selector is the part of CSS that a screen
// has a meaning for; #name is a resource id or a test tag.
func (s *Screen) All(selector string) ([]*Node, error) {
	if refPattern().MatchString(selector) {
		if n := s.byRef[selector]; n != nil {
			return []*Node{n}, nil
		}
		return nil, wire.Fail(wire.StaleRef, "get a fresh ref from page_map or layout_snapshot", "%s is no longer on the screen", selector)
	}
	matches := slices.Clone(s.Nodes)
	for rest := selector; rest != ""; {
		term := termPattern().FindStringSubmatch(rest)
		if term == nil {
			return nil, wire.Fail(wire.BadInput, selectorFix, "a device has no selector %.80q", rest)
		}
		if rest = rest[len(term[0]):]; term[1] != "" {
			matches = s.below(matches, strings.Contains(term[1], ">"))
		} else {
			matches = slices.DeleteFunc(matches, func(n *Node) bool { return !s.fits(n, term) })
		}
	}
	return matches, nil
}

func (s *Screen) fits(n *Node, term []string) bool {
	switch sign, name, attribute, value, nth := term[2], term[3], term[4], cmp.Or(term[5], term[6]), term[7]; {
	case sign == "#":
		return n.Anchors.ID == name || n.Anchors.TestID == name
	case name != "":
		return strings.EqualFold(n.base, name) || (sign == "" && strings.EqualFold(n.Kind, name))
	case attribute == "text":
		return n.Text == value
	case attribute == "label":
		return n.Anchors.Label == value
	case nth != "":
		left, _ := strconv.Atoi(nth)
		for _, other := range s.family(n) {
			if other.Kind == n.Kind {
				if left--; left <= 0 {
					return left == 0 && other == n
				}
			}
		}
		return false
	}
	return true
}

// family is a node among its siblings.
func (s *Screen) family(n *Node) []*Node {
	if n.parent == nil {
		return s.windows
	}
	return n.parent.children
}

// below returns the children of some nodes, or all their descendants.
func (s *Screen) below(nodes []*Node, childrenOnly bool) (found []*Node) {
	above := make([]bool, len(s.Nodes))
	for _, n := range nodes {
		above[n.index] = true
	}
	for _, n := range s.Nodes {
		if n.parent != nil && above[n.parent.index] {
			found, above[n.index] = append(found, n), above[n.index] || !childrenOnly
		}
	}
	return found
}

// One returns the one node that a selector names.
func (s *Screen) One(selector string) (*Node, error) {
	matches, err := s.All(selector)
	switch {
	case err != nil:
		return nil, err
	case len(matches) == 0:
		return nil, wire.Fail(wire.NoMatch, "call page_map or element_search", "nothing on the screen matches %.80q", selector)
	case len(matches) > 1:
		return nil, wire.Fail(wire.Ambiguous, "use a ref, such as "+matches[0].Ref+" or "+matches[1].Ref, "%d nodes match %.80q", len(matches), selector)
	}
	return matches[0], nil
}

// roots returns the node that a selector names or, with none, the windows.
func (s *Screen) roots(selector string) ([]*Node, error) {
	if selector == "" {
		return s.windows, nil
	}
	n, err := s.One(selector)
	return []*Node{n}, err
}
