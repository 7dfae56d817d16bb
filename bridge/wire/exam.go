package wire

// Ground is why an element was examined.
type Ground string

// The grounds. WasOpened: an attribute or a class says that it is open. WasShown: it got a box, or slid
// into view. WasWatched: it is in the focus. WasFocused: it has the keyboard. WasScrolled: it is pinned
// or watched, and a scroll moved it. WasControlled: a Claim is about it. WasMoved: it was moved.
// WasWrapped: it is hidden inside one that was opened. WasFilled: it is a hidden message that got its
// words. WasClosed: it faded out, and still lies over the whole view.
var (
	WasMounted    = enum[Ground]("mounted")
	WasOpened     = enum[Ground]("opened")
	WasShown      = enum[Ground]("shown")
	WasWatched    = enum[Ground]("watched")
	WasFocused    = enum[Ground]("focused")
	WasScrolled   = enum[Ground]("scrolled")
	WasControlled = enum[Ground]("controlled")
	WasMoved      = enum[Ground]("moved")
	WasFilled     = enum[Ground]("filled")
	WasClosed     = enum[Ground]("closed")
	WasWrapped    = enum[Ground]("wrapped")
)

// Exam is all that decides whether a person can see the sample's element.
type Exam struct {
	Subject string `json:"subject"`
	Ground  Ground `json:"ground"`
	// Sign is the attribute or class that opened it.
	Sign string `json:"sign,omitempty"`
	// Early marks an exam taken before the page had had its time. A final one follows.
	Early    bool `json:"early,omitempty"`
	Viewport Box  `json:"viewport"`
	// Layers holds, by ref, the subject, its leaves, what covers them, and all their ancestors.
	Layers map[string]Layer `json:"layers"`
	Leaves []Leaf           `json:"leaves,omitempty"`
	// Scroller is the ref of what scrolled (empty for the page), by Scrolled, while the subject Moved.
	Scroller string `json:"scroller,omitempty"`
	Scrolled *Delta `json:"scrolled,omitempty"`
	Moved    *Delta `json:"moved,omitempty"`
}

// Layer is an element in an Exam. Its node's props are the styles that differ from the initial ones.
type Layer struct {
	Node Node `json:"node"`
	// Attrs also has ":modal" and ":popover-open" when those match, ":text" if it has text of its own,
	// ":inline" if its style attribute hides it, and ":held" with the properties that an animation holds.
	Attrs map[string]string `json:"attrs,omitempty"`
	// Scroll is the offset and the size of what it holds, if it clips.
	Scroll *Box `json:"scroll,omitempty"`
	// Alike says that a neighbour has the same kind and class, as slides and stacked toasts do.
	Alike bool `json:"alike,omitempty"`
	// Appeared is when it was last mounted or shown during the recording.
	Appeared float64 `json:"appeared,omitempty"`
	// OnHover says that a rule shows it on hover or focus, and Restless that it never stops moving.
	OnHover  bool `json:"onHover,omitempty"`
	Restless bool `json:"restless,omitempty"`
}

// Leaf is a piece of content: an element's own text, a picture or a control.
type Leaf struct {
	Ref  string `json:"ref"`
	Box  Box    `json:"box"`
	Text bool   `json:"text,omitempty"`
	// Blends says that it is text in the colour of what lies behind its subject.
	Blends bool `json:"blends,omitempty"`
	// Over lists what lies above its middle, the topmost first.
	Over []string `json:"over,omitempty"`
}

// Claim is what the sample's element says of its state, before an action and now. The sample's exam,
// if it has one, is of the element that the state is about.
type Claim struct {
	Attribute string `json:"attribute"`
	Before    string `json:"before"`
	Now       string `json:"now"`
	// Controls is the id that aria-controls names.
	Controls string `json:"controls,omitempty"`
	// Repainted says that the element looks different now, and Class is one that came or went.
	Repainted bool   `json:"repainted,omitempty"`
	Class     string `json:"class,omitempty"`
	Early     bool   `json:"early,omitempty"`
}
