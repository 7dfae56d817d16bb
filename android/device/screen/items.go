package screen

import (
	"cmp"
	"slices"
	"strings"

	"layoutdelta/bridge/wire"
)

var (
	// roles are Compose's, in ARIA's words.
	roles = map[string]string{
		"button": "button", "checkbox": "checkbox", "switch": "switch", "radiobutton": "radio", "tab": "tab",
		"image": "img", "dropdownlist": "combobox", "heading": "heading", "dialog": "dialog",
	}
	// classRoles go by how a view's class ends.
	classRoles = [][2]string{
		{"RadioButton", "radio"}, {"Switch", "switch"}, {"SwitchCompat", "switch"}, {"SeekBar", "slider"},
		{"Spinner", "combobox"}, {"ProgressBar", "progressbar"},
	}
)

// role is "" for a node that a person does not meet as a thing of its own.
func (n *Node) role() string {
	at := slices.IndexFunc(classRoles, func(pair [2]string) bool { return strings.HasSuffix(n.raw.Kind, pair[0]) })
	switch {
	case n.is("editable"):
		return "textbox"
	case roles[n.raw.Role] != "":
		return roles[n.raw.Role]
	case at >= 0:
		return classRoles[at][1]
	case n.is("checked") || n.is("unchecked"):
		return "checkbox"
	case n.is("scrollable"):
		return "list"
	case n.is("clickable"):
		return "button"
	case n.Text != "":
		return "text"
	case n.Anchors.Label != "":
		return "img"
	}
	return ""
}

func (n *Node) usable() bool {
	return (n.is("clickable") || n.is("editable") || n.is("checked") || n.is("unchecked")) && !n.is("scrollable")
}

func (n *Node) states() []string {
	return slices.DeleteFunc([]string{"checked", "selected", "disabled", "focused", "password", "modal"}, func(state string) bool { return !n.is(state) })
}

func (n *Node) item() wire.Item {
	item := wire.Item{Ref: n.Ref, Role: cmp.Or(n.role(), n.Kind), Name: cmp.Or(n.Anchors.Label, n.Text), Hint: n.hint(), State: n.states(), Box: n.Box}
	if n.is("editable") {
		item.Name, item.Value = n.Anchors.Label, n.Text
	} else if item.Name == "" && n.usable() {
		item.Name = strings.Join(strings.Fields(n.content), " ")
	}
	return item
}

// Map lists what is on the screen, the top window first. What a list has scrolled away does not exist
// on a device, so there is nothing out of view to outline.
func (s *Screen) Map(query wire.MapQuery) (wire.PageMap, error) {
	roots, err := s.roots(query.Selector)
	if err != nil {
		return wire.PageMap{}, err
	}
	var items []wire.Item
	// said is the name of the control around a node, which speaks for the texts in it.
	var add func(n *Node, depth int, said string)
	add = func(n *Node, depth int, said string) {
		item, role := n.item(), n.role()
		if n.parent == nil && n != s.windows[0] {
			item.Role, role = "dialog", "dialog"
		}
		_, shown := shared(n.Shown, *cmp.Or(query.Within, new(s.visible(n))))
		shown = shown || (query.Within == nil && (query.Whole || query.Selector != ""))
		item.Depth, item.Group = depth, role == "dialog" || role == "list"
		if role != "" && shown && (n.usable() || item.Group || !strings.Contains(said, item.Name)) {
			if items = append(items, item); item.Group {
				depth++
			} else if n.usable() {
				said = item.Name
			}
		}
		for _, child := range n.children {
			add(child, depth, said)
		}
	}
	for _, root := range slices.Backward(roots) {
		add(root, 0, "")
	}
	items = items[min(max(query.Offset, 0), len(items)):]
	return wire.PageMap{Page: s.Page(), Extent: s.Whole(), Items: items[:min(len(items), wire.MapLimit)], More: len(items) > wire.MapLimit}, nil
}

// visible is the part of the screen in which a node can be seen.
func (s *Screen) visible(n *Node) wire.Box {
	box := s.Whole()
	for up := n.parent; up != nil; up = up.parent {
		if up.is("scrollable") {
			box, _ = shared(box, up.Shown)
		}
	}
	return box
}

// Aim is the part of a node that can be seen, in which a finger would touch it.
func (s *Screen) Aim(n *Node) wire.Box {
	box, _ := shared(n.face.Plus(n.Shown.Since(n.Box)), s.visible(n))
	return box
}

// Target is a node as an item, with whatever keeps a finger from it.
func (s *Screen) Target(n *Node) wire.Item {
	item, aim := n.item(), s.Aim(n)
	middle := wire.Box{X: aim.At(wire.CenterX), Y: aim.At(wire.CenterY), W: 0.01, H: 0.01}
	for up := n; up != nil; up = up.parent {
		if up.is("disabled") && (up == n || up.usable()) {
			item.Obstacle = &wire.Obstacle{Kind: wire.Disabled, By: &up.Node}
		}
	}
	for _, other := range s.Nodes[n.index:] {
		_, over := shared(other.Shown, middle)
		if over && other.parent != nil {
			_, over = shared(s.Aim(other), middle)
		}
		if !n.holds(other) && ((other.parent == nil && (over || other.is("modal"))) || (over && other.usable())) {
			item.Obstacle = &wire.Obstacle{Kind: wire.Covered, By: &other.Node}
		}
	}
	if n.face.W == 0 || n.face.H == 0 {
		item.Obstacle = &wire.Obstacle{Kind: wire.NoSize}
	} else if aim.W == 0 {
		item.Obstacle = &wire.Obstacle{Kind: wire.OutOfView}
	}
	return item
}

func (n *Node) holds(other *Node) bool {
	return other != nil && (other == n || n.holds(other.parent))
}

// shared is the part that two boxes have in common, if they meet.
func shared(a, b wire.Box) (wire.Box, bool) {
	x, y := max(a.X, b.X), max(a.Y, b.Y)
	w, h := min(a.X+a.W, b.X+b.W)-x, min(a.Y+a.H, b.Y+b.H)-y
	if w <= 0 || h <= 0 {
		return wire.Box{}, false
	}
	return wire.Box{X: x, Y: y, W: w, H: h}, true
}
