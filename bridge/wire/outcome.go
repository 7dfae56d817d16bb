package wire

// Verdict is the first word of an outcome.
type Verdict string

// The verdicts.
var (
	Matched     = enum[Verdict]("matched")
	Differs     = enum[Verdict]("differs")
	Changed     = enum[Verdict]("changed")
	Unchanged   = enum[Verdict]("unchanged")
	StillToCome = enum[Verdict]("pending")
	NotMeasured = enum[Verdict]("not measured")
)

// Reason is why an edit was not measured, or why a page that shows no change was not reloaded.
type Reason string

// The reasons.
var (
	TabGone         = enum[Reason]("tabGone")
	OtherPage       = enum[Reason]("otherPage")
	ViewportChanged = enum[Reason]("viewportChanged")
	NoAnswer        = enum[Reason]("noAnswer")
	NotShown        = enum[Reason]("notShown")
	Closed          = enum[Reason]("closed")
	HotReload       = enum[Reason]("hotReload")
	UnsavedInput    = enum[Reason]("unsavedInput")
	OpenDialog      = enum[Reason]("openDialog")
)

// Outcome compares a page after an agent's edit with what the user asked for.
type Outcome struct {
	Verdict Verdict    `json:"verdict"`
	Reason  Reason     `json:"reason,omitempty"`
	Targets []Measured `json:"targets,omitempty"`
	Effects []Effect   `json:"effects,omitempty"`
}

// Basis is the ground on which a move whose figures differ still counts as matched.
type Basis string

// The bases.
var (
	ByEdges     = enum[Basis]("edges")
	ByOrder     = enum[Basis]("order")
	ByParent    = enum[Basis]("parent")
	ByNeighbour = enum[Basis]("neighbour")
	// ByContent marks figures that are of what the node holds, since it draws no box of its own.
	ByContent = enum[Basis]("content")
	// ByStop marks figures that are of where a sticky node is held.
	ByStop = enum[Basis]("stop")
)

// Measured is the outcome for one of a note's nodes.
type Measured struct {
	Node    Node    `json:"node"`
	Verdict Verdict `json:"verdict"`
	Asked   *Edit   `json:"asked,omitempty"`
	Got     Delta   `json:"got"`
	Basis   Basis   `json:"basis,omitempty"`
	// Gone means that the node is no longer there; Hidden, that it is there and not shown.
	Gone    bool     `json:"gone,omitempty"`
	Hidden  bool     `json:"hidden,omitempty"`
	Changes []Change `json:"changes,omitempty"`
}

// Change is a text or a style with a new value.
type Change struct {
	Name string `json:"name"`
	From string `json:"from"`
	To   string `json:"to"`
}

// EffectKind is what happened to a node.
type EffectKind string

// The kinds of effect.
var (
	Overflows = enum[EffectKind]("overflows")
	Overlaps  = enum[EffectKind]("overlaps")
	Wraps     = enum[EffectKind]("wraps")
	Went      = enum[EffectKind]("went")
	Came      = enum[EffectKind]("came")
	Moved     = enum[EffectKind]("moved")
	Resized   = enum[EffectKind]("resized")
)

// Effect is one difference between two looks at a page. It speaks for the node's whole subtree,
// and for Others further nodes to which the same happened.
type Effect struct {
	Kind   EffectKind `json:"kind"`
	Node   Node       `json:"node"`
	Delta  Delta      `json:"delta"`
	Others int        `json:"others,omitempty"`
	With   *Node      `json:"with,omitempty"`
}

// SurveyQuery asks for the Limit nodes nearest to the first locator's node, or to Selector's.
type SurveyQuery struct {
	Locators []Locator `json:"locators,omitempty"`
	Selector string    `json:"selector,omitempty"`
	Limit    int       `json:"limit"`
}

// Survey is a part of a page at rest: its boxes are as they would be with nothing scrolled, no live
// edit shown and every transition over. Parents come before their children.
type Survey struct {
	Page  Page       `json:"page"`
	Limit int        `json:"limit"`
	Spots []Spot     `json:"spots,omitempty"`
	Found []Sighting `json:"found,omitempty"`
	// Around is where a survey with no locator was centred, for taking the same one again.
	Around *Locator `json:"around,omitempty"`
	// Document differs after a reload.
	Document string `json:"document"`
	// Updates differs after a hot update. It is empty for a page whose updates cannot be seen.
	Updates string `json:"updates,omitempty"`
	Loading bool   `json:"loading,omitempty"`
	// Built marks an app, which changes only when it is built and started again.
	Built bool `json:"built,omitempty"`
}

// Spot is a node in a survey, in short form since there are thousands.
type Spot struct {
	Ref string `json:"r"`
	// Parent is an index into the survey; -1 for the root.
	Parent int    `json:"p"`
	Kind   string `json:"k"`
	Name   string `json:"n,omitempty"` // the test id, else the id
	Class  string `json:"c,omitempty"`
	Text   string `json:"t,omitempty"`
	Box    Box    `json:"b"`
	// Lines counts the lines of its own text, or the rows of its wrapping children.
	Lines     int  `json:"l,omitempty"`
	Overflows bool `json:"o,omitempty"`
	Inline    bool `json:"i,omitempty"`
	// Cut marks a node with children that are not in the survey.
	Cut bool `json:"x,omitempty"`
	// Turn is set on what could be a carousel, and differs once that shows another slide.
	Turn string `json:"u,omitempty"`
}

// Sighting is what a survey found for one locator. Spot is -1 unless the node is shown.
type Sighting struct {
	Spot   int               `json:"spot"`
	Hidden bool              `json:"hidden,omitempty"`
	Props  map[string]string `json:"props,omitempty"`
	// Content is the box of what a node holds, from the node's own corner, if nothing else of it is drawn.
	Content *Box `json:"content,omitempty"`
	// Stop is how far from its pane's corner a sticky node, or one inside it, is held as the pane scrolls.
	Stop *Delta `json:"stop,omitempty"`
	// Popup is the spot of the menu, dialog or tab that the node is inside; 0 for none.
	Popup int `json:"popup,omitempty"`
}

// Diff is the answer to DiffLayout.
type Diff struct {
	Session Session  `json:"session"`
	Effects []Effect `json:"effects,omitempty"`
	// Compared counts the nodes, and Partial says that the page has more.
	Compared int    `json:"compared"`
	Partial  bool   `json:"partial,omitempty"`
	Reason   Reason `json:"reason,omitempty"`
}

// Keep says why a page must not be reloaded under the user; nothing if it may be.
type Keep struct {
	Reason Reason `json:"reason,omitempty"`
}

// Methods that measure. AskServed answers with a digest of the files that a reload would fetch.
var (
	AskSurvey  = method[SurveyQuery, Survey](ProbeSide, "survey")
	AskKeep    = method[None, Keep](ProbeSide, "keep")
	AskServed  = method[None, Text](ProbeSide, "served")
	DiffLayout = Method[SessionQuery, Diff]{"layout.diff"}
)
