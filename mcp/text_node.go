package mcp

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"layoutdelta/bridge/wire"
)

func boxText(b wire.Box) string {
	return fmt.Sprintf("%sx%s @ %s,%s", whole(b.W), whole(b.H), whole(b.X), whole(b.Y))
}

// kindText is a node's kind with its id, else its first class that a selector can have as it is.
func kindText(n wire.Node) string {
	if n.Anchors.ID != "" {
		return word(n.Kind) + "#" + word(n.Anchors.ID)
	}
	if class := n.Anchors.PlainClass(); class != "" {
		return word(n.Kind) + "." + word(class)
	}
	return word(n.Kind)
}

// nameText is how a node is known in passing: its ref, and its text if it has any.
func nameText(n wire.Node, limit int) string {
	if n.Text != "" {
		return fmt.Sprintf("%s %s %s", word(n.Ref), word(n.Kind), quote(n.Text, limit))
	}
	return word(n.Ref) + " " + kindText(n)
}

func anchorsText(a wire.Anchors) string {
	var parts []string
	for _, anchor := range [][2]string{{"testid", a.TestID}, {"id", a.ID}, {"label", a.Label}, {"class", a.Class}, {"path", a.Path}} {
		if anchor[1] != "" {
			parts = append(parts, anchor[0]+" "+quote(anchor[1], 200))
		}
	}
	return strings.Join(parts, ", ")
}

func propsText(props map[string]string) string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(props)) {
		parts = append(parts, word(name)+" "+quote(props[name], 60))
	}
	return strings.Join(parts, ", ")
}

// layoutText needs no quotes: a layout is put together from the browser's own keywords and numbers.
func layoutText(n wire.Node) string {
	if n.Layout == "" {
		return ""
	}
	return ", " + shorten(n.Layout, 100)
}

func writePage(out *report, page wire.Page) {
	out.row("page", "%s %dx%d", quote(page.URL, 200), page.Width, page.Height)
}

func moveText(d wire.Delta) string { return signed(d.Dx) + "," + signed(d.Dy) }
func sizeText(d wire.Delta) string { return signed(d.Dw) + "x" + signed(d.Dh) }

// deltaText says what a change of box amounts to; "" if nothing.
func deltaText(d wire.Delta) string {
	var parts []string
	if move := moveText(d); move != "0,0" {
		parts = append(parts, "moved "+move)
	}
	if size := sizeText(d); size != "0x0" {
		parts = append(parts, "resized "+size)
	}
	return strings.Join(parts, " and ")
}
