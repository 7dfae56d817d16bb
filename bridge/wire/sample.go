package wire

// SampleKind says which of a Sample's fields are set.
type SampleKind string

// The kinds of sample.
var (
	// SawPage opens a document's samples. To is its address, and Name is "load" if it is a new one,
	// or "route" if only its address has changed.
	// From is "untimed" in a browser that measures no layout shifts and long tasks.
	SawPage = enum[SampleKind]("page")
	// SawNode describes an element, before the first sample that has its ref.
	SawNode = enum[SampleKind]("node")
	// SawMount and SawVisibility have To (and From) as "visible", or the property that hides it.
	// SawMount and SawUnmount Count the elements inside.
	SawMount      = enum[SampleKind]("mount")
	SawUnmount    = enum[SampleKind]("unmount")
	SawVisibility = enum[SampleKind]("visibility")
	// SawBox has Box, and Was as the box would be without the element's own move since the last one.
	SawBox = enum[SampleKind]("box")
	// SawStyle, SawAttribute and SawText have From and To, and the first two a Name.
	SawStyle     = enum[SampleKind]("style")
	SawAttribute = enum[SampleKind]("attribute")
	SawText      = enum[SampleKind]("text")
	SawEntry     = enum[SampleKind]("entry")
	// SawScroll has the offsets in Was and Box. Without a ref it is the page's.
	SawScroll = enum[SampleKind]("scroll")
	// SawOverlap has the other element's ref in To.
	SawOverlap = enum[SampleKind]("overlap")
	// SawMotion has a Motion. The next three have a Trace: on the way, at the end, and just after.
	SawMotion   = enum[SampleKind]("motion")
	SawProgress = enum[SampleKind]("progress")
	SawEnd      = enum[SampleKind]("end")
	SawRest     = enum[SampleKind]("rest")
	SawLapse    = enum[SampleKind]("lapse")
	SawShift    = enum[SampleKind]("shift")
	SawTask     = enum[SampleKind]("task")
	// SawAction has its verb in Name and a key in To. An agent's is added by the hub, with "agent" in
	// From and its start in Since.
	SawAction = enum[SampleKind]("action")
	// SawExam has an Exam, a Claim or both.
	SawExam   = enum[SampleKind]("exam")
	SawStable = enum[SampleKind]("stable")
	// SawError has "uncaught", "error" or "request" in Name, the message in To, the address in From,
	// and the line in Count.
	SawError = enum[SampleKind]("error")
	// SawMore counts the changes that came too thick to be told one by one.
	SawMore = enum[SampleKind]("more")
	// SawReplay has one rrweb event in To, as JSON.
	SawReplay = enum[SampleKind]("replay")
)

// Sample is one fact about a page. Times are milliseconds from the start of the recording.
type Sample struct {
	Kind SampleKind `json:"kind"`
	T    float64    `json:"t"`
	// Since is when the change began, if that was before T.
	Since float64 `json:"since,omitempty"`
	Ref   string  `json:"ref,omitempty"`
	Name  string  `json:"name,omitempty"`
	From  string  `json:"from,omitempty"`
	To    string  `json:"to,omitempty"`
	Count int     `json:"count,omitempty"`
	Box   *Box    `json:"box,omitempty"`
	Was   *Box    `json:"was,omitempty"`
	// Aside marks an element outside the focus, which is told of only if it is at fault.
	Aside bool `json:"aside,omitempty"`
	// Floating marks an element that lies over the page's flow.
	Floating bool `json:"floating,omitempty"`

	Node   *Node   `json:"node,omitempty"`
	Motion *Motion `json:"motion,omitempty"`
	Trace  *Trace  `json:"trace,omitempty"`
	Lapse  *Lapse  `json:"lapse,omitempty"`
	Shift  *Shift  `json:"shift,omitempty"`
	Task   *Task   `json:"task,omitempty"`
	Exam   *Exam   `json:"exam,omitempty"`
	Claim  *Claim  `json:"claim,omitempty"`
}

// Motion is an animation as it was declared.
type Motion struct {
	// ID is unique in a recording.
	ID string `json:"id"`
	// Kind is "transition", "keyframes" or "script".
	Kind     string  `json:"kind"`
	Name     string  `json:"name,omitempty"`
	Pseudo   string  `json:"pseudo,omitempty"`
	Duration float64 `json:"duration"`
	Delay    float64 `json:"delay,omitempty"`
	Easing   string  `json:"easing"`
	// Iterations is 0 for an endless animation.
	Iterations float64 `json:"iterations"`
	Direction  string  `json:"direction"`
	Fill       string  `json:"fill"`
	// Scrolled marks one that follows a scroller instead of the clock.
	Scrolled bool    `json:"scrolled,omitempty"`
	Tweens   []Tween `json:"tweens,omitempty"`
	// Inline marks a target that is an inline box, and Static one that is not positioned.
	Inline bool `json:"inline,omitempty"`
	Static bool `json:"static,omitempty"`
}

// Tween is one property of an animation. Varies says that it has more than one value on the way.
type Tween struct {
	Property string `json:"property"`
	From     string `json:"from"`
	To       string `json:"to"`
	Varies   bool   `json:"varies,omitempty"`
	// After is the value once the animation has ended. Only a Trace has it.
	After string `json:"after,omitempty"`
}

// Trace is what an animation really did: its tweens hold the first and last values that were drawn.
type Trace struct {
	ID string `json:"id"`
	// State is the animation's play state; "idle" means cancelled.
	State     string  `json:"state"`
	Progress  float64 `json:"progress"`
	Iteration float64 `json:"iteration,omitempty"`
	// Span is the share of one iteration that lay between the first and the last reading.
	Span   float64 `json:"span"`
	Tweens []Tween `json:"tweens,omitempty"`
	// Important lists the animated properties that an !important declaration sets.
	Important []string `json:"important,omitempty"`
}

// Lapse is a change that had a transition or an animation declared, and no animation object with it.
type Lapse struct {
	Tween    Tween   `json:"tween"`
	Duration float64 `json:"duration"`
	// Listed says that the transition names the property, rather than "all".
	Listed bool `json:"listed,omitempty"`
	// Before is "display: none" or "unmounted" if the element had no box in the frame before, and
	// "replaced" if another element stood for it.
	Before    string `json:"before,omitempty"`
	Important bool   `json:"important,omitempty"`
	// Instead is the kindred property that the transition names in the place of the one that changed.
	Instead string `json:"instead,omitempty"`
	// Class is one by which a framework starts a transition, and which changed nothing.
	Class string `json:"class,omitempty"`
	// Silenced is the property, if any, by which an !important declaration switched the motion off.
	Silenced string `json:"silenced,omitempty"`
	// Keyframes is the animation's name, and Defined whether a rule has it.
	Keyframes string `json:"keyframes,omitempty"`
	Defined   bool   `json:"defined,omitempty"`
}

// Shift is a layout shift. The sample's ref and boxes are those of the largest element that moved.
type Shift struct {
	Score float64 `json:"score"`
	// Input is the browser's word that input came just before.
	Input bool `json:"input,omitempty"`
	// Before are the elements ahead of the moved one in the flow, the nearest first.
	Before []Pusher `json:"before,omitempty"`
	// Font is the address of a font that arrived just before.
	Font string `json:"font,omitempty"`
	// Lead is how long before it the last frame was drawn. Its cause may have come at any time since.
	Lead float64 `json:"lead,omitempty"`
}

// Pusher is an element that may have pushed another.
type Pusher struct {
	Node Node `json:"node"`
	// Unsized marks a picture, a video or a frame with no room reserved for it.
	Unsized bool `json:"unsized,omitempty"`
}

// Task is a stretch of time in which the page answered nobody. Own is the recorder's share of it.
type Task struct {
	Duration float64 `json:"duration"`
	Own      float64 `json:"own,omitempty"`
	// Unlisted is the part of Own that may yet prove to be the page's.
	Unlisted float64 `json:"unlisted,omitempty"`
	// Layout is the time in style and layout, whether or not a script forced it.
	Layout float64 `json:"layout,omitempty"`
	// Entries are the scripts that the browser called, the longest first.
	Entries []Call `json:"entries,omitempty"`
	// Stack is where a profile found most of the time to go, the innermost call first.
	Stack []Call `json:"stack,omitempty"`
}

// Call is a function in a served script, at a character's Offset or at a Line and Column from 1.
type Call struct {
	Function string  `json:"function,omitempty"`
	URL      string  `json:"url,omitempty"`
	Offset   int     `json:"offset,omitempty"`
	Line     int     `json:"line,omitempty"`
	Column   int     `json:"column,omitempty"`
	Invoker  string  `json:"invoker,omitempty"`
	Duration float64 `json:"duration,omitempty"`
	// At is where the project has the function. The hub adds it.
	At *SourceLine `json:"at,omitempty"`
}

// FocusRule names elements to watch. Fields are "rect", "visibility", "text" and CSS properties.
type FocusRule struct {
	Selector string   `json:"selector"`
	Relation string   `json:"relation,omitempty"`
	Fields   []string `json:"fields,omitempty"`
}

// Focus is a list of rules. Check has a fault in the last one reported, where it would match nothing.
type Focus struct {
	Rules []FocusRule `json:"rules,omitempty"`
	Check bool        `json:"check,omitempty"`
}

// Watched is what a Focus comes to now. Cost is the milliseconds that one sample takes.
type Watched struct {
	Rules  []FocusRule `json:"rules,omitempty"`
	Nodes  []Node      `json:"nodes,omitempty"`
	Total  int         `json:"total"`
	Capped bool        `json:"capped,omitempty"`
	Fields []string    `json:"fields,omitempty"`
	Cost   float64     `json:"cost"`
}

// Patience is what a RecordQuery waits for.
type Patience string

// The kinds of patience: for new samples, for the page to be stable, and for that and every exam too.
var (
	ForSamples = enum[Patience]("samples")
	ForStable  = enum[Patience]("stable")
	ForExams   = enum[Patience]("exams")
)

// RecordQuery reads a frame's samples, and starts its recorder if this document has none yet.
type RecordQuery struct {
	ID string `json:"id"`
	// Origin is the start of the recording, in Unix milliseconds.
	Origin int64 `json:"origin"`
	FPS    int   `json:"fps"`
	Focus  Focus `json:"focus"`
	// Narrow sets aside whatever is outside the focus.
	Narrow bool `json:"narrow,omitempty"`
	// Ambient leaves out what the page was already doing by itself when an action came.
	Ambient bool `json:"ambient,omitempty"`
	// Fresh leaves alone a document that is older than the recording.
	Fresh bool `json:"fresh,omitempty"`
	// Replay takes rrweb's events, once replay.js runs in the page. Errors takes uncaught errors from it.
	Replay bool `json:"replay,omitempty"`
	Errors bool `json:"errors,omitempty"`
	// The asker has the first Have samples of document Doc. The probe keeps all later ones, so a lost
	// answer loses nothing.
	Doc  string `json:"doc,omitempty"`
	Have int    `json:"have,omitempty"`
	// Wait lasts WaitMs at most. Poke counts this moment as a change, so that quiet is measured from it.
	Wait   Patience `json:"wait,omitempty"`
	WaitMs int      `json:"waitMs,omitempty"`
	Poke   bool     `json:"poke,omitempty"`
	Stop   bool     `json:"stop,omitempty"`
	// Learn says that nobody acts during the wait, so that a ticker or a feed is the page's own at once.
	Learn bool `json:"learn,omitempty"`
}

// Batch is the samples of a document from the First on.
type Batch struct {
	Doc     string   `json:"doc"`
	First   int      `json:"first"`
	Samples []Sample `json:"samples,omitempty"`
	Stable  bool     `json:"stable,omitempty"`
	// Examining says that an exam is still to come, and Frames that the document has child frames.
	Examining bool `json:"examining,omitempty"`
	Frames    bool `json:"frames,omitempty"`
	// Large says that the document has too many elements for a replay.
	Large bool `json:"large,omitempty"`
	// Unsettled says that the document was changing by itself when it was last watched, or never was watched.
	Unsettled bool `json:"unsettled,omitempty"`
}

// What the hub asks of the recorder in a frame. Before AskReplay, whoever carries it runs the extension's
// replay.js in the frame's main world.
var (
	AskRecord = method[RecordQuery, Batch](ProbeSide, "record")
	AskReplay = method[None, None](ProbeSide, "replay")
	AskFocus  = method[Focus, Watched](ProbeSide, "focus")
)
