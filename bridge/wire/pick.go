package wire

// Pick is what the user has selected, as it was measured then.
type Pick struct {
	Page    Page     `json:"page"`
	Targets []Target `json:"targets,omitempty"`
	// Region is an area that the user marked. The one target is then the node around it.
	Region *Box `json:"region,omitempty"`
}

// Target is a selected node among its relatives. Boxes leave out the live edits.
type Target struct {
	Node    Node    `json:"node"`
	Locator Locator `json:"locator"`
	// Ancestors start with the parent. Siblings are the nearest on each side.
	Ancestors []Node `json:"ancestors,omitempty"`
	Siblings  []Node `json:"siblings,omitempty"`
	Children  []Node `json:"children,omitempty"`
	Edit      *Edit  `json:"edit,omitempty"`
	// Lookup is added by the hub.
	Lookup *Lookup `json:"lookup,omitempty"`
}

// Edit is a live change to one node.
type Edit struct {
	ID     string `json:"id"`
	Delta  Delta  `json:"delta"`
	Hidden bool   `json:"hidden,omitempty"`
	// Nudged is set when keys made the last change, so every figure is meant exactly.
	Nudged bool   `json:"nudged,omitempty"`
	Snaps  []Snap `json:"snaps,omitempty"`
	// After and Before are the new neighbours, when the node was dragged past a sibling.
	After  *Node `json:"after,omitempty"`
	Before *Node `json:"before,omitempty"`
}

// Snap is an edge of the edited node that lines up with an edge of a sibling or the parent.
type Snap struct {
	Edge   Edge `json:"edge"`
	To     Node `json:"to"`
	ToEdge Edge `json:"toEdge"`
}
