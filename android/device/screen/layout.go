package screen

import (
	"slices"
	"strings"

	"layoutdelta/bridge/wire"
)

// Tree returns the layout tree. Wrappers that only fill their parent do not count towards the depth,
// since an Activity's content lies under half a dozen of them.
func (s *Screen) Tree(query wire.SnapshotQuery) (wire.Tree, error) {
	roots, err := s.roots(query.Selector)
	if err != nil {
		return wire.Tree{}, err
	}
	tree := wire.Tree{Page: s.Page()}
	var add func(n *Node, parent string, depth int)
	add = func(n *Node, parent string, depth int) {
		node := n.Node
		node.Parent, node.Anchors.Path, node.Props = parent, "", nil
		if len(n.children) == 1 && n.children[0].Box == n.Box && len(n.children[0].children) > 0 {
			depth--
		} else if depth >= query.MaxDepth {
			node.More = len(n.children)
		}
		if tree.Nodes = append(tree.Nodes, node); node.More == 0 {
			for _, child := range n.children {
				add(child, n.Ref, depth+1)
			}
		}
	}
	for _, root := range roots {
		add(root, "", 0)
	}
	return tree, nil
}

// Survey measures the whole screen. It goes by faces, so that padding which is put in front of a
// node counts as a move, as it looks.
func (s *Screen) Survey(query wire.SurveyQuery) (wire.Survey, error) {
	survey := wire.Survey{Page: s.Page(), Limit: query.Limit, Document: s.Run, Built: true}
	if len(query.Locators) == 0 {
		survey.Around = &wire.Locator{Shape: s.Package}
	}
	for _, n := range s.Nodes {
		spot := wire.Spot{Ref: n.Ref, Parent: -1, Kind: n.base, Name: n.hint(), Text: n.Text, Box: n.face}
		if n.parent != nil {
			spot.Parent = n.parent.index
		}
		survey.Spots = append(survey.Spots, spot)
	}
	for _, locator := range query.Locators {
		sighting := wire.Sighting{Spot: -1}
		if n := s.Find(locator); n != nil {
			states := slices.DeleteFunc(n.states(), func(state string) bool { return state == "focused" })
			sighting = wire.Sighting{Spot: n.index, Props: map[string]string{
				"text": strings.Join(strings.Fields(n.content), " "), "state": strings.Join(states, " "),
			}}
		}
		survey.Found = append(survey.Found, sighting)
	}
	return survey, nil
}

// Inspect describes one node.
func (s *Screen) Inspect(query wire.InspectQuery) (wire.Inspection, error) {
	n, err := s.One(query.Selector)
	if err != nil {
		return wire.Inspection{}, err
	}
	inspection := wire.Inspection{Page: s.Page(), Node: n.Node, Item: s.Target(n), Model: n.Props}
	if n.parent != nil {
		inspection.Parent = &n.parent.Node
	}
	return inspection, nil
}
