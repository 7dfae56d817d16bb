package screen

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"layoutdelta/bridge/wire"
)

const maxText = 200

// Screen is an app's screen at one moment, in dp. It does not change once it is built.
type Screen struct {
	*Reading
	Origin
	// Nodes are in drawing order, parents first.
	Nodes   []*Node
	windows []*Node
	byKey   map[string]*Node
	byRef   map[string]*Node
	lastRef int
}

// Origin says whose screen it is.
type Origin struct {
	Package, Model string
	// Run differs each time that the app is started.
	Run string
}

// Node is a node that the app's author would know. Its box leaves out the live edits.
type Node struct {
	wire.Node
	// Shown is the box with them.
	Shown    wire.Box
	raw      *Raw
	index    int
	parent   *Node
	children []*Node
	// base is the view's class, or the composable that the app called; file is where it did.
	base, file string
	face       wire.Box
	// content is the first text in the node or below it.
	content string
	keys    []string
}

// Build makes a screen of a reading. mine tells the app's source files from its libraries'. Nodes
// that were in the screen before keep their refs.
func Build(r *Reading, origin Origin, mine func(File) bool, before *Screen) (*Screen, error) {
	if err := r.check(); err != nil {
		return nil, err
	}
	s := &Screen{Reading: r, Origin: origin, Nodes: make([]*Node, 0, len(r.Nodes))}
	// For each raw node: the node that stands for it, and how far live edits have carried it.
	stands, carried := make([]*Node, len(r.Nodes)), make([]Change, len(r.Nodes))
	for i := range r.Nodes {
		raw, n := &r.Nodes[i], &Node{index: len(s.Nodes)}
		if n.raw = raw; raw.Parent >= 0 {
			n.parent, carried[i] = stands[raw.Parent], Change{Dx: carried[raw.Parent].Dx, Dy: carried[raw.Parent].Dy}
		}
		if c := raw.Change; c != nil {
			carried[i] = Change{Dx: carried[i].Dx + c.Dx, Dy: carried[i].Dy + c.Dy, Dw: c.Dw, Dh: c.Dh}
		}
		if written := n.name(r.Calls, mine); !written && n.parent != nil && !speaks(raw) {
			stands[i] = n.parent
			continue
		}
		n.Box, n.Shown = s.box(raw.Box, carried[i]), s.box(raw.Box, Change{})
		n.face = s.box(*cmp.Or(raw.Face, &raw.Box), carried[i])
		n.describe()
		if stands[i] = n; n.parent != nil {
			n.parent.children = append(n.parent.children, n)
		} else {
			s.windows = append(s.windows, n)
		}
		s.Nodes = append(s.Nodes, n)
	}
	s.identify()
	s.giveRefs(before)
	return s, nil
}

// speaks reports whether a node that a library made says or does anything of its own.
func speaks(raw *Raw) bool {
	return raw.Text+raw.Label+raw.Tag+raw.Role != "" || len(raw.States) > 0
}

// name calls a node after the app's own composable where that made nothing else, and otherwise after
// the one that the app called. It reports whether the node is the app's doing.
func (n *Node) name(calls []Call, mine func(File) bool) (written bool) {
	chain := n.raw.Calls
	if len(chain) == 0 {
		n.base = cmp.Or(n.raw.Kind, "Layout")
		n.Kind = n.base
		return true
	}
	n.base = calls[chain[0]].Name
	for i := len(chain) - 1; i >= 0 && n.Kind == ""; i-- {
		call := calls[chain[i]]
		if !written && mine(call.File) {
			n.base, n.file, written = call.Name, call.File.Name, true
		}
		if written && i >= len(chain)-n.raw.Own && mine(call.Home) {
			n.Kind = call.Name
		}
	}
	n.base = cmp.Or(n.base, "Layout") // a lambda has no name
	if n.Kind = cmp.Or(n.Kind, n.base); n.Kind != n.base {
		n.Anchors.Class = n.base
	}
	return written
}

var layouts = map[string]string{"Column": "column", "LazyColumn": "column", "Row": "row", "LazyRow": "row", "Box": "stack", "FrameLayout": "stack"}

func (n *Node) describe() {
	if !n.is("password") {
		n.Text = cut(n.raw.Text, maxText)
	}
	n.Anchors.ID, n.Anchors.TestID, n.Anchors.Label = cut(n.raw.Resource, maxText), cut(n.raw.Tag, maxText), cut(n.raw.Label, maxText)
	n.Layout = layouts[n.base]
	if n.face != n.Box {
		inset := n.face.Since(n.Box)
		sides := ""
		for _, side := range []float64{inset.Dy, -inset.Dx - inset.Dw, -inset.Dy - inset.Dh, inset.Dx} {
			sides += " " + strconv.FormatFloat(fine(side)+0, 'f', -1, 64)
		}
		n.Props = map[string]string{"outer padding": sides[1:]}
	}
}

func cut(text string, limit int) string {
	for at := range text {
		if limit--; limit < 0 {
			return text[:at]
		}
	}
	return text
}

func (n *Node) is(state string) bool { return slices.Contains(n.raw.States, state) }

// ID is how the agent in the app knows the node.
func (n *Node) ID() string { return n.raw.ID }

func (s *Screen) box(px [4]int, without Change) wire.Box {
	return wire.Box{X: s.dp(px[0] - without.Dx), Y: s.dp(px[1] - without.Dy), W: s.dp(px[2] - without.Dw), H: s.dp(px[3] - without.Dh)}
}

func (s *Screen) dp(px int) float64 { return fine(float64(px) / s.Density) }

// Px is a length in the device's pixels.
func (s *Screen) Px(dp float64) int { return int(math.Round(dp * s.Density)) }

func fine(value float64) float64 { return math.Round(value*100) / 100 }

// Page describes the screen.
func (s *Screen) Page() wire.Page {
	whole := s.Whole()
	return wire.Page{URL: wire.AndroidScheme + s.Package + "/", Title: s.Model, Width: int(math.Round(whole.W)), Height: int(math.Round(whole.H)), Unit: "dp"}
}

// Whole is the display's box.
func (s *Screen) Whole() wire.Box { return wire.Box{W: s.dp(s.Width), H: s.dp(s.Height)} }

// Parts lists every ref, and the nodes that are not as in an earlier screen, which may be nil.
func (s *Screen) Parts(since *Screen) (refs []string, parts []wire.Part) {
	for _, n := range s.Nodes {
		if refs = append(refs, n.Ref); since == nil || !n.looksLike(since.byRef[n.Ref]) {
			parts = append(parts, wire.Part{Node: n.Node, Keys: n.keys, Clips: n.is("scrollable")})
		}
	}
	return refs, parts
}

func (n *Node) looksLike(old *Node) bool {
	return old != nil && n.Parent == old.Parent && n.Kind == old.Kind && n.Box == old.Box && n.face == old.face && n.Text == old.Text &&
		n.Anchors == old.Anchors && slices.Equal(n.keys, old.keys) && n.is("scrollable") == old.is("scrollable")
}

// Overrides lists the live edits that the app is showing.
func (s *Screen) Overrides() (shown []wire.Override) {
	for _, n := range s.Nodes {
		if c := n.raw.Change; c != nil {
			shown = append(shown, wire.Override{Ref: n.Ref, Hidden: c.Hidden, Delta: wire.Delta{Dx: s.dp(c.Dx), Dy: s.dp(c.Dy), Dw: s.dp(c.Dw), Dh: s.dp(c.Dh)}})
		}
	}
	return shown
}

// Secrets are the boxes that no picture may show.
func (s *Screen) Secrets() (boxes []wire.Box) {
	for _, n := range s.Nodes {
		if n.is("password") {
			boxes = append(boxes, n.Shown)
		}
	}
	return boxes
}
