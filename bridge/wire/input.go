package wire

import "encoding/json"

// AimQuery asks where to point at an element, once it has been scrolled into view.
type AimQuery struct {
	Selector string `json:"selector"`
	Verb     Verb   `json:"verb"`
}

// Aim is an element and a point on it, in the top page's coordinates.
type Aim struct {
	Item Item    `json:"item"`
	X    float64 `json:"x"`
	Y    float64 `json:"y"`
	// Animated says that an animation may yet take the item's obstacle away.
	Animated bool `json:"animated,omitempty"`
	// Hovered says that the pointer is in the element's frame.
	Hovered bool `json:"hovered,omitempty"`
}

// Reach asks whether a point of the top page gets through to a child frame.
type Reach struct {
	Frame int     `json:"frame"`
	X     float64 `json:"x"`
	Y     float64 `json:"y"`
}

// Reached is the answer to AskReach.
type Reached struct {
	Obstacle *Obstacle `json:"obstacle,omitempty"`
}

// Readied says that keys now go to the element, or else that a script has done the whole job.
type Readied struct {
	Done bool `json:"done,omitempty"`
}

// View is a page and the state of its view.
type View struct {
	Page Page `json:"page"`
	// Scroll adds up the scrolling of the page and of all that is around the element asked about.
	Scroll Delta `json:"scroll"`
	// Focus is the child frame that has the keyboard: 0 if none has, and -1 if it may not be read.
	Focus int `json:"focus,omitempty"`
}

// ViewQuery asks for a View, after moving the page by Dx and Dy. With Quiet, the answer waits until
// neither the scroll nor the viewport has changed for that many milliseconds.
type ViewQuery struct {
	Selector string  `json:"selector,omitempty"`
	Dx       float64 `json:"dx,omitempty"`
	Dy       float64 `json:"dy,omitempty"`
	Quiet    int     `json:"quiet,omitempty"`
}

// Turn starts an agent's action in a tab, or with no Agent ends it.
type Turn struct {
	To    TabRef `json:"to"`
	Agent string `json:"agent,omitempty"`
}

// Debugger says whether the debugger has only now been attached, and so has no domain enabled.
type Debugger struct {
	Fresh bool `json:"fresh,omitempty"`
}

// Order is a CDP command on its way to a tab.
type Order struct {
	To     TabRef          `json:"to"`
	Method string          `json:"method"`
	Params json.RawMessage `json:"params"`
}

// TabEvent is a CDP event from a tab. Inspector.detached ends them; its reason is "left" if the tab
// went to another site.
type TabEvent struct {
	Tab    int             `json:"tab"`
	Method string          `json:"method"`
	Params json.RawMessage `json:"params"`
}

// The probe's part in seeing and acting, and the worker's relay of the debugger. AskMimic does an
// action with untrusted events, in a tab that the debugger cannot be attached to.
var (
	AskMap     = method[MapQuery, PageMap](ProbeSide, "map")
	AskSearch  = method[SearchQuery, Matches](ProbeSide, "search")
	AskInspect = method[InspectQuery, Inspection](ProbeSide, "inspect")
	AskAim     = method[AimQuery, Aim](ProbeSide, "aim")
	AskReach   = method[Reach, Reached](ProbeSide, "reach")
	AskReady   = method[Action, Readied](ProbeSide, "ready")
	AskView    = method[ViewQuery, View](ProbeSide, "view")
	AskMimic   = method[Action, None](ProbeSide, "mimic")

	AttachTab = method[TabRef, Debugger](WorkerSide, "tab.attach")
	DetachTab = method[TabRef, None](WorkerSide, "tab.detach")
	OrderTab  = method[Order, json.RawMessage](WorkerSide, "tab.order")
	TurnInTab = method[Turn, None](WorkerSide, "tab.turn")
	HearTab   = method[TabEvent, None](HubSide, "browser.event")
)
