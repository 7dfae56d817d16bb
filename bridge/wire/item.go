package wire

// Item is a node as a person meets it: what it is, what it is called, and whether it can be seen.
type Item struct {
	Ref string `json:"ref,omitempty"`
	// Role is an ARIA role, "text" for plain text, "iframe", or else the node's kind.
	Role string `json:"role"`
	Name string `json:"name,omitempty"`
	// Hint is a test id, an id or a class that tells apart an item with no name.
	Hint string `json:"hint,omitempty"`
	// Value is what a field holds. A secret field's is never read.
	Value string `json:"value,omitempty"`
	// State holds words of ours, such as "checked", "disabled" and "focused".
	State []string `json:"state,omitempty"`
	Box   Box      `json:"box"`
	// Depth counts the groups around the item in its list. A group is a landmark, a panel or an
	// overlay, and the deeper items that follow it are inside it.
	Depth    int       `json:"depth,omitempty"`
	Group    bool      `json:"group,omitempty"`
	Obstacle *Obstacle `json:"obstacle,omitempty"`
	// Frame is the id of the frame that the item shows, when it may be read.
	Frame int `json:"frame,omitempty"`
	// Inner marks an item of a frame in its page's map. Offsets do not count it.
	Inner bool `json:"inner,omitempty"`
}

// Hindrance is a reason why a node cannot be seen or used.
type Hindrance string

// The hindrances. OutOfView alone is mended by scrolling; the last four leave a node visible.
var (
	NotRendered = enum[Hindrance]("notRendered")
	Invisible   = enum[Hindrance]("invisible")
	Transparent = enum[Hindrance]("transparent")
	NoSize      = enum[Hindrance]("noSize")
	Clipped     = enum[Hindrance]("clipped")
	OutOfView   = enum[Hindrance]("outOfView")
	Covered     = enum[Hindrance]("covered")
	Disabled    = enum[Hindrance]("disabled")
	Inert       = enum[Hindrance]("inert")
	NoPointer   = enum[Hindrance]("noPointer")
	Restless    = enum[Hindrance]("restless")
)

// Obstacle is a hindrance with the node that is responsible, and its property, such as "opacity: 0".
type Obstacle struct {
	Kind     Hindrance `json:"kind"`
	By       *Node     `json:"by,omitempty"`
	Property string    `json:"property,omitempty"`
}

// MapLimit is the most items that one map holds.
const MapLimit = 400

// MapQuery asks for the items in view; with Whole or a Selector, for those out of view too.
type MapQuery struct {
	Session  string `json:"session,omitempty"`
	Whole    bool   `json:"whole,omitempty"`
	Selector string `json:"selector,omitempty"`
	// Offset is how many items to pass over.
	Offset int `json:"offset,omitempty"`
	// Within takes the place of the viewport. Items that are scrolled out of sight count as in it.
	Within *Box `json:"within,omitempty"`
}

// PageMap is a page's items in reading order, after those of its modal if one is open.
type PageMap struct {
	Page Page `json:"page"`
	// Extent is the whole page in the viewport's coordinates, so its corner gives the scroll.
	Extent Box    `json:"extent"`
	Items  []Item `json:"items,omitempty"`
	// More is set when items follow the last one given.
	More bool `json:"more,omitempty"`
	// Away outlines what is out of view.
	Away []Outline `json:"away,omitempty"`
	// Frame is the probe's word that the selector names a frame, which is the one to ask.
	Frame int `json:"frame,omitempty"`
}

// Outline is what lies on one side of the view: "above", "below" or "aside".
type Outline struct {
	Side     string `json:"side"`
	Controls int    `json:"controls"`
	Headings int    `json:"headings"`
	// Marks are a few of the headings and landmarks there.
	Marks []Item `json:"marks,omitempty"`
}

// SearchMode is how a query is read.
type SearchMode string

// The modes.
var (
	Semantic   = enum[SearchMode]("semantic")
	BySelector = enum[SearchMode]("selector")
	ByText     = enum[SearchMode]("text")
	ByRelation = enum[SearchMode]("relation")
)

// SearchLimit is the most matches that one search returns.
const SearchLimit = 20

// SearchQuery asks for matches anywhere in a page. With ByRelation, Query is a selector of one node.
type SearchQuery struct {
	Session  string     `json:"session,omitempty"`
	Query    string     `json:"query"`
	Mode     SearchMode `json:"mode"`
	Relation string     `json:"relation,omitempty"`
}

// Match is an item that a search found. A higher score is a better match.
type Match struct {
	Item  Item    `json:"item"`
	Score float64 `json:"score"`
	// Context is the text around an item whose name alone may not tell it from the others.
	Context string `json:"context,omitempty"`
}

// Matches are the best of Total matches, the best first.
type Matches struct {
	Matches []Match `json:"matches,omitempty"`
	Total   int     `json:"total"`
}

// InspectQuery asks about one node, and for the values of Styles beside the usual ones.
type InspectQuery struct {
	Session  string   `json:"session,omitempty"`
	Selector string   `json:"selector"`
	Styles   []string `json:"styles,omitempty"`
}

// Inspection is why a node looks as it does. Its item's obstacle says why it cannot be seen.
type Inspection struct {
	Page Page `json:"page"`
	Node Node `json:"node"`
	Item Item `json:"item"`
	// Model holds the node's "content" size and its "padding", "border" and "margin", if it has any.
	Model  map[string]string `json:"model,omitempty"`
	Parent *Node             `json:"parent,omitempty"`
	// Placement holds the properties by which the parent places the node.
	Placement map[string]string `json:"placement,omitempty"`
	// Stacking lists the stacking contexts around the node, the innermost first. Each node's props
	// are what makes it one.
	Stacking   []Node            `json:"stacking,omitempty"`
	Styles     map[string]string `json:"styles,omitempty"`
	Animations []Playing         `json:"animations,omitempty"`
	// Lookup is added by the hub, from the project's files.
	Lookup Lookup `json:"lookup,omitzero"`
}

// Playing is an animation on a node. Times are milliseconds, and Iterations is 0 for an endless one.
type Playing struct {
	Name       string   `json:"name"`
	Properties []string `json:"properties,omitempty"`
	State      string   `json:"state"`
	Duration   float64  `json:"duration"`
	Easing     string   `json:"easing,omitempty"`
	Iterations float64  `json:"iterations"`
	Progress   float64  `json:"progress"`
}

// Image is an encoded picture, of Box in its page's unit.
type Image struct {
	MIME   string `json:"mime"`
	Base64 string `json:"base64"`
	Box    Box    `json:"box"`
	// Path is where the picture was saved, for an agent that cannot be shown it.
	Path string `json:"path,omitempty"`
}

// ShotQuery asks for a picture of one node, or of the viewport.
type ShotQuery struct {
	Session  string `json:"session,omitempty"`
	Selector string `json:"selector,omitempty"`
}

// From is a result and the session that it came from. Only Go reads it.
type From[R any] struct {
	Session Session `json:"session"`
	Result  R       `json:"result"`
}

// What agents ask about a page. The extension never calls these, so it gets no types for them.
var (
	MapPage        = Method[MapQuery, From[PageMap]]{"page.map"}
	SearchPage     = Method[SearchQuery, From[Matches]]{"page.search"}
	InspectElement = Method[InspectQuery, From[Inspection]]{"page.inspect"}
	ShootPage      = Method[ShotQuery, From[Image]]{"page.screenshot"}
)
