package wire

// SessionKind is what stands behind a session.
type SessionKind string

// UserTab is a tab in the user's own browser.
var UserTab = enum[SessionKind]("tab")

// Session is a page or a screen that an agent can read. Times are Unix milliseconds.
type Session struct {
	ID      string      `json:"id"`
	Kind    SessionKind `json:"kind"`
	URL     string      `json:"url"`
	Title   string      `json:"title,omitempty"`
	Project string      `json:"project,omitempty"`
	// SelectedAt is zero while the user has nothing selected.
	SelectedAt int64 `json:"selectedAt,omitempty"`
	ActiveAt   int64 `json:"activeAt,omitempty"`
}

// SessionQuery names a session; an empty id means the one that the agent would expect.
type SessionQuery struct {
	Session string `json:"session,omitempty"`
}

// Selection is the answer to Selected.
type Selection struct {
	Session Session `json:"session"`
	Pick    Pick    `json:"pick"`
}

// SnapshotQuery asks for the tree under Selector, or under the page's root.
type SnapshotQuery struct {
	Session  string `json:"session,omitempty"`
	Selector string `json:"selector,omitempty"`
	MaxDepth int    `json:"maxDepth"`
}

// Tree is a part of a page, parents before their children.
type Tree struct {
	Page  Page   `json:"page"`
	Nodes []Node `json:"nodes,omitempty"`
}

// Snapshot is the answer to TakeSnapshot.
type Snapshot struct {
	Session Session `json:"session"`
	Tree    Tree    `json:"tree"`
}

// Methods that read a session.
var (
	Selected     = Method[SessionQuery, Selection]{"layout.selected"}
	TakeSnapshot = Method[SnapshotQuery, Snapshot]{"layout.snapshot"}
	AskTree      = method[SnapshotQuery, Tree](ProbeSide, "tree")
)
