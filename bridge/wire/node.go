package wire

import "strings"

// Box is a rectangle, in the unit of its page.
type Box struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
	W float64 `json:"w"`
	H float64 `json:"h"`
}

// Delta is the difference between two boxes.
type Delta struct {
	Dx float64 `json:"dx"`
	Dy float64 `json:"dy"`
	Dw float64 `json:"dw"`
	Dh float64 `json:"dh"`
}

// Plus is the box after d.
func (b Box) Plus(d Delta) Box { return Box{b.X + d.Dx, b.Y + d.Dy, b.W + d.Dw, b.H + d.Dh} }

// Since is how b differs from before.
func (b Box) Since(before Box) Delta {
	return Delta{b.X - before.X, b.Y - before.Y, b.W - before.W, b.H - before.H}
}

// Edge is a side of a box, or one of its centre lines.
type Edge string

// The edges.
var (
	Left    = enum[Edge]("left")
	CenterX = enum[Edge]("centerX")
	Right   = enum[Edge]("right")
	Top     = enum[Edge]("top")
	CenterY = enum[Edge]("centerY")
	Bottom  = enum[Edge]("bottom")
)

// Horizontal reports whether the edge's position is an x coordinate.
func (e Edge) Horizontal() bool { return e == Left || e == CenterX || e == Right }

// At is the coordinate of an edge.
func (b Box) At(e Edge) float64 {
	switch e {
	case Left:
		return b.X
	case CenterX:
		return b.X + b.W/2
	case Right:
		return b.X + b.W
	case Top:
		return b.Y
	case CenterY:
		return b.Y + b.H/2
	default:
		return b.Y + b.H
	}
}

// Anchors are what an agent can search the source for.
type Anchors struct {
	ID     string `json:"id,omitempty"`
	TestID string `json:"testId,omitempty"`
	Class  string `json:"class,omitempty"`
	Label  string `json:"label,omitempty"`
	Path   string `json:"path,omitempty"`
}

// PlainClass returns the first class that a selector can have as it is, which one like md:flex is not.
func (a Anchors) PlainClass() string {
	for class := range strings.FieldsSeq(a.Class) {
		if !strings.ContainsAny(class, ":[(/.!@*") {
			return class
		}
	}
	return ""
}

// Node is an element of a page or a screen.
type Node struct {
	Ref     string  `json:"ref"`
	Parent  string  `json:"parent,omitempty"`
	Kind    string  `json:"kind"`
	Box     Box     `json:"box"`
	Text    string  `json:"text,omitempty"`
	Anchors Anchors `json:"anchors"`
	// Layout says how the node places its children, such as "flex row, gap 8".
	Layout string            `json:"layout,omitempty"`
	Props  map[string]string `json:"props,omitempty"`
	// More counts the children that were left out of the list that holds this node.
	More int `json:"more,omitempty"`
	// Frame is the id of the frame that this node shows, when it may be read.
	Frame int `json:"frame,omitempty"`
}

// Locator finds a node again once the page has been rendered anew. Only the probe reads it.
type Locator struct {
	// Frame is the address of the node's frame; empty in the top page.
	Frame   string  `json:"frame,omitempty"`
	Kind    string  `json:"kind"`
	Text    string  `json:"text"`
	Anchors Anchors `json:"anchors"`
	// Twins says, for each way of recognising the node, where it stood among those like it.
	Twins map[string]Twins `json:"twins"`
	// Shape is the way from the root to the node, with the number of children at each step.
	Shape string `json:"shape"`
	// Beside is the text of the nodes of the same kind and class that came before and after it.
	Beside []string `json:"beside,omitempty"`
	// Rest is the node's box with nothing scrolled.
	Rest *Box `json:"rest,omitempty"`
	// Phrases keep another row from being taken for the node's, once it has moved into its place.
	Phrases *Phrases `json:"phrases,omitempty"`
	// Keys find a node of a device, whose Shape is its app's package. The first that is there counts.
	Keys []string `json:"keys,omitempty"`
}

// Phrases are the pieces of text in a node's row alone, in the rows around it alone, and in both.
type Phrases struct {
	Own    []string `json:"own,omitempty"`
	Others []string `json:"others,omitempty"`
	Shared []string `json:"shared,omitempty"`
}

// Twins places a node among the nodes that look like it.
type Twins struct {
	Index int `json:"index"`
	Count int `json:"count"`
	// Row is the text around the node, Up ancestors above it, when no twin has the same.
	Row string `json:"row,omitempty"`
	Up  int    `json:"up,omitempty"`
}

// Page is a page or a screen at one moment.
type Page struct {
	URL    string `json:"url"`
	Title  string `json:"title,omitempty"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	Unit   string `json:"unit"`
}
