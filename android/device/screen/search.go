package screen

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"layoutdelta/bridge/wire"
)

// Search finds nodes by words, text, a selector, or their relation to one node.
func (s *Screen) Search(query wire.SearchQuery) (wire.Matches, error) {
	nodes, err := s.Nodes, error(nil)
	score := func(*Node) float64 { return 1 }
	switch wanted := strings.ToLower(query.Query); query.Mode {
	case wire.BySelector:
		nodes, err = s.All(query.Query)
	case wire.ByRelation:
		nodes, err = s.relatives(query.Query, query.Relation)
	case wire.ByText:
		score = func(n *Node) float64 { return max(share(wanted, n.Text), share(wanted, n.Anchors.Label)) }
	default:
		score = func(n *Node) float64 { return likeness(words(wanted), n) }
	}
	var matches []wire.Match
	for _, n := range nodes {
		if value := score(n); value > 0 {
			matches = append(matches, wire.Match{Item: n.item(), Score: value, Context: strings.Join(strings.Fields(n.around()), " ")})
		}
	}
	slices.SortStableFunc(matches, func(a, b wire.Match) int { return cmp.Compare(b.Score, a.Score) })
	return wire.Matches{Matches: matches[:min(len(matches), wire.SearchLimit)], Total: len(matches)}, err
}

// share is how much of text is the part wanted.
func share(wanted, text string) float64 {
	if wanted == "" || !strings.Contains(strings.ToLower(text), wanted) {
		return 0
	}
	return float64(len(wanted)) / float64(len(text))
}

func words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// likeness counts the wanted words in what a node is called, and for less those in what it is.
func likeness(wanted []string, n *Node) (score float64) {
	item := n.item()
	called, sort := words(item.Name+" "+item.Value+" "+item.Hint), words(item.Role+" "+n.Kind+" "+n.base)
	for _, word := range wanted {
		if slices.ContainsFunc(called, func(own string) bool { return strings.HasPrefix(own, word) }) {
			score += 2 + 1/float64(len(called))
		} else if slices.Contains(sort, word) {
			score++
		}
	}
	if score > 0 && n.usable() {
		score += 0.5
	}
	return score
}

func (s *Screen) relatives(selector, relation string) ([]*Node, error) {
	n, err := s.One(selector)
	switch {
	case err != nil:
		return nil, err
	case relation == "children":
		return n.children, nil
	case relation == "siblings":
		return slices.DeleteFunc(slices.Clone(s.family(n)), func(other *Node) bool { return other == n }), nil
	case relation != "parent":
		return []*Node{n}, nil
	case n.parent == nil:
		return nil, nil
	}
	return []*Node{n.parent}, nil
}

// CallsTo lists the calls that led to the node with a ref, the innermost first.
func (s *Screen) CallsTo(ref string) (calls []Call) {
	n := s.byRef[ref]
	if n == nil || len(n.raw.Calls) == 0 {
		return nil
	}
	for raw := n.raw; ; raw = &s.Reading.Nodes[raw.Parent] {
		for _, call := range slices.Backward(raw.Calls) {
			calls = append(calls, s.Calls[call])
		}
		if raw.Parent < 0 {
			return calls
		}
	}
}
