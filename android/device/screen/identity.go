package screen

import (
	"cmp"
	"hash/fnv"
	"slices"
	"strconv"

	"layoutdelta/bridge/wire"
)

const (
	contentSize = 60
	pathSteps   = 6
)

// identify gives each node keys by which it is known again after a rebuild, the surest first. No two
// nodes of a screen share a key, so a key finds the same node or none.
func (s *Screen) identify() {
	for _, n := range slices.Backward(s.Nodes) {
		n.content = cmp.Or(n.Text, n.Anchors.Label)
		if n.is("editable") {
			n.content = n.Anchors.Label // typing does not make it another field
		}
		for _, child := range n.children {
			if len(n.content) < contentSize && child.content != "" {
				n.content += "\n" + child.content
			}
		}
	}
	places := s.places()
	s.byKey = make(map[string]*Node, 2*len(s.Nodes))
	for way, likeness := range []func(*Node) string{
		func(n *Node) string { return n.Anchors.TestID },
		func(n *Node) string { return n.Anchors.ID },
		func(n *Node) string { return unlessEmpty(n.content, n.base) },
		func(n *Node) string { return places[n.index] },
		func(n *Node) string {
			if n.content != "" {
				return ""
			}
			return n.Kind + " " + n.file + " " + strconv.Itoa(int(n.face.W)) + " " + strconv.Itoa(int(n.face.H))
		},
	} {
		for like, twins := range grouped(s.Nodes, likeness) {
			s.tellApart(strconv.Itoa(way)+like, twins)
		}
	}
}

// tellApart keys twins by the text in and around them, and those that are still alike by their order.
func (s *Screen) tellApart(like string, twins []*Node) {
	if len(twins) == 1 {
		s.addKey(twins[0], like)
		return
	}
	for row, same := range grouped(twins, func(n *Node) string { return "\x00" + n.content + "\x00" + n.around() }) {
		for i, n := range same {
			s.addKey(n, like+row+ordinal(i, len(same)))
		}
	}
}

func (s *Screen) addKey(n *Node, text string) {
	key := Digest([]byte(text))
	n.keys, s.byKey[key] = append(n.keys, key), n
}

// Digest is a short name for some bytes.
func Digest(data []byte) string {
	sum := fnv.New64a()
	_, _ = sum.Write(data)
	return strconv.FormatUint(sum.Sum64(), 36)
}

// around is the text of the nearest ancestor that says more than the node.
func (n *Node) around() string {
	// Each step up adds a line break, if nothing else.
	for up, own := n.parent, len(n.content)+1; up != nil; up, own = up.parent, own+1 {
		if len(up.content) > own {
			return up.content
		}
	}
	return ""
}

// places says where each node stands without using its own text: between its neighbours' texts, else
// at its place in its parent. It also writes each node's path.
func (s *Screen) places() []string {
	places, steps := make([]string, len(s.Nodes)), make([]string, len(s.Nodes))
	named := grouped(s.Nodes, (*Node).hint)
	visit := func(family []*Node, within string) {
		kinds, seen := map[string]int{}, map[string]int{}
		for _, n := range family {
			kinds[n.Kind]++
		}
		for i, n := range family {
			beside := ""
			if i > 0 {
				beside = family[i-1].content
			}
			if beside += "\x00"; i+1 < len(family) {
				beside += family[i+1].content
			}
			if beside == "\x00" {
				beside = within + ordinal(i, len(family))
			}
			places[n.index] = Digest([]byte(n.base + beside))
			if seen[n.Kind]++; len(named[n.hint()]) == 1 && plainName(n.hint()) {
				steps[n.index] = "#" + n.hint()
			} else if steps[n.index] = n.Kind; kinds[n.Kind] > 1 {
				steps[n.index] += ":nth-of-type(" + strconv.Itoa(seen[n.Kind]) + ")"
			}
		}
	}
	visit(s.windows, "")
	for _, n := range s.Nodes {
		if len(n.children) > 0 {
			visit(n.children, places[n.index])
		}
		n.Anchors.Path = steps[n.index]
		for up, left := n.parent, pathSteps-1; up != nil && left > 0 && n.Anchors.Path[0] != '#'; up, left = up.parent, left-1 {
			n.Anchors.Path = steps[up.index] + " > " + n.Anchors.Path
		}
	}
	return places
}

func (n *Node) hint() string { return cmp.Or(n.Anchors.TestID, n.Anchors.ID) }

func ordinal(i, count int) string { return " " + strconv.Itoa(i) + "/" + strconv.Itoa(count) }

func unlessEmpty(required, extra string) string {
	if required == "" {
		return ""
	}
	return extra + " " + required
}

// grouped leaves out the nodes whose key is empty.
func grouped(nodes []*Node, key func(*Node) string) map[string][]*Node {
	groups := map[string][]*Node{}
	for _, n := range nodes {
		if k := key(n); k != "" {
			groups[k] = append(groups[k], n)
		}
	}
	return groups
}

// Find returns the node that a locator names now; nil if there is none.
func (s *Screen) Find(locator wire.Locator) *Node {
	for _, key := range locator.Keys {
		if n := s.byKey[key]; n != nil {
			return n
		}
	}
	return nil
}

// giveRefs passes each ref of the screen before to the same node now: by the agent's own id within
// one run of the app, else by keys. A ref is never given to a second node.
func (s *Screen) giveRefs(before *Screen) {
	s.byRef = make(map[string]*Node, len(s.Nodes))
	pass := func(old, n *Node) {
		if n != nil && n.Ref == "" && s.byRef[old.Ref] == nil {
			n.Ref, s.byRef[old.Ref] = old.Ref, n
		}
	}
	if before != nil {
		s.lastRef = before.lastRef
	}
	if before != nil && before.Package == s.Package {
		byID := grouped(s.Nodes, (*Node).ID)
		for _, old := range before.Nodes {
			// A list uses the view of one row for another, with other text.
			if same := byID[old.ID()]; before.Run == s.Run && len(same) == 1 && (same[0].content == old.content || !old.inList()) {
				pass(old, same[0])
			}
		}
		for rank := range 5 {
			for _, old := range before.Nodes {
				if rank < len(old.keys) {
					pass(old, s.byKey[old.keys[rank]])
				}
			}
		}
	}
	for _, n := range s.Nodes {
		if n.Ref == "" {
			s.lastRef++
			n.Ref = "e" + strconv.Itoa(s.lastRef)
			s.byRef[n.Ref] = n
		}
		if n.parent != nil {
			n.Parent = n.parent.Ref
		}
	}
}

func (n *Node) inList() bool {
	return n.parent != nil && (n.parent.is("scrollable") || n.parent.inList())
}
