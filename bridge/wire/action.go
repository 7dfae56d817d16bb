package wire

// The kinds of session that are not the user's: a page in a browser that the hub launched, and one
// behind a CDP endpoint.
var (
	Isolated = enum[SessionKind]("isolated")
	Attached = enum[SessionKind]("attached")
)

// The failures of driving a page.
var (
	Unsupported = enum[Code]("unsupported")
	Blocked     = enum[Code]("blocked")
	LoadFailed  = enum[Code]("load_failed")
	PageCrashed = enum[Code]("page_crashed")
	ScriptThrew = enum[Code]("script_threw")
	NoDebugger  = enum[Code]("no_debugger")
	NoEndpoint  = enum[Code]("no_endpoint")
	TimedOut    = enum[Code]("timed_out")
)

// Verb is a kind of action.
type Verb string

// The verbs. The last two are what page_open and page_reload do.
var (
	Click      = enum[Verb]("click")
	Hover      = enum[Verb]("hover")
	TypeText   = enum[Verb]("type")
	Scroll     = enum[Verb]("scroll")
	Keydown    = enum[Verb]("keydown")
	Choose     = enum[Verb]("select")
	Drag       = enum[Verb]("drag")
	ResizeView = enum[Verb]("resize")
	Pause      = enum[Verb]("wait")
	OpenPage   = enum[Verb]("open")
	ReloadPage = enum[Verb]("reload")
)

// Action is one thing for an agent to do. Its arguments have been checked against its verb.
type Action struct {
	Verb     Verb   `json:"verb"`
	Selector string `json:"selector,omitempty"`
	// Text is what to type, the option to select, the text to wait for, or the address to open.
	Text string `json:"text,omitempty"`
	// Key is such as "Enter" or "Control+a". With TypeText it is pressed after the text.
	Key    string  `json:"key,omitempty"`
	Dx     float64 `json:"dx,omitempty"`
	Dy     float64 `json:"dy,omitempty"`
	Width  int     `json:"width,omitempty"`
	Height int     `json:"height,omitempty"`
	Ms     int     `json:"ms,omitempty"`
	// Accept answers yes to a dialog that the action opens.
	Accept bool `json:"accept,omitempty"`
}

// Deed is what came of an action.
type Deed struct {
	// Target is the item that was acted on. If it has an obstacle, nothing was done.
	Target *Item `json:"target,omitempty"`
	// Page is set when the action loaded or resized the page.
	Page *Page `json:"page,omitempty"`
	// Scrolled is how far the content really moved.
	Scrolled *Delta `json:"scrolled,omitempty"`
	// Synthetic says that a script stood in for real input.
	Synthetic bool `json:"synthetic,omitempty"`
	// Loading says that the page had not finished loading when the wait for it ended.
	Loading bool `json:"loading,omitempty"`
}

// Occasion is a kind of Happening.
type Occasion string

// The occasions. After LeftSite the agent can no longer see the tab.
var (
	ConsoleError  = enum[Occasion]("error")
	FailedRequest = enum[Occasion]("request")
	DialogShown   = enum[Occasion]("dialog")
	Navigated     = enum[Occasion]("navigation")
	NewTab        = enum[Occasion]("tab")
	LeftSite      = enum[Occasion]("left")
)

// Happening is something that a page did which its elements do not show.
type Happening struct {
	Kind Occasion `json:"kind"`
	// At is in Unix milliseconds.
	At   int64  `json:"at"`
	Text string `json:"text,omitempty"`
	// URL is the script, the request, or where the page or the tab went. Line counts from 1.
	URL  string `json:"url,omitempty"`
	Line int    `json:"line,omitempty"`
	// Detail is a word of ours: "uncaught", a dialog's kind and answer, or a new tab's session id.
	Detail string `json:"detail,omitempty"`
	// Repeats counts how many more times the same thing happened.
	Repeats int `json:"repeats,omitempty"`
}

// ActionQuery asks for an action. Desktop is for the browser that OpenPage may have to launch.
type ActionQuery struct {
	Session string  `json:"session,omitempty"`
	Action  Action  `json:"action"`
	Observe bool    `json:"observe,omitempty"`
	Desktop Desktop `json:"desktop,omitzero"`
}

// Acted is the answer to DoAction, with all that has happened since the last one.
type Acted struct {
	Deed       Deed        `json:"deed"`
	Happenings []Happening `json:"happenings,omitempty"`
	Observed   *Observed   `json:"observed,omitempty"`
	// Diff stands in for Observed in a session that has no timeline.
	Diff *Diff `json:"diff,omitempty"`
}

// The viewport of an isolated session, unless another is asked for.
const (
	UsualWidth  = 1280
	UsualHeight = 720
)

// LaunchQuery asks for an isolated session on a blank page.
type LaunchQuery struct {
	Width    int     `json:"width"`
	Height   int     `json:"height"`
	Headless bool    `json:"headless"`
	Desktop  Desktop `json:"desktop"`
}

// ScriptQuery asks for the value of an expression.
type ScriptQuery struct {
	Session    string `json:"session,omitempty"`
	Expression string `json:"expression"`
}

// Sessions is a list of sessions.
type Sessions struct {
	Sessions []Session `json:"sessions,omitempty"`
}

// What agents do to pages and sessions. The extension never calls these.
var (
	DoAction      = Method[ActionQuery, From[Acted]]{"page.act"}
	EvaluateIn    = Method[ScriptQuery, From[Text]]{"page.evaluate"}
	LaunchSession = Method[LaunchQuery, Session]{"session.launch"}
	AttachTo      = Method[Address, Sessions]{"session.attach"}
	ListSessions  = Method[None, Sessions]{"session.list"}
	CloseSession  = Method[SessionQuery, Session]{"session.close"}
)
