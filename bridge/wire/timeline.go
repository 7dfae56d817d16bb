package wire

// EventType is a kind of TimelineEvent.
type EventType string

// The 17 events, and the two things that are listed beside them.
var (
	NodeMounted         = enum[EventType]("node_mounted")
	NodeUnmounted       = enum[EventType]("node_unmounted")
	VisibilityChanged   = enum[EventType]("visibility_changed")
	RectChanged         = enum[EventType]("rect_changed")
	StyleChanged        = enum[EventType]("style_changed")
	TextChanged         = enum[EventType]("text_changed")
	EnteredViewport     = enum[EventType]("entered_viewport")
	ScrollChanged       = enum[EventType]("scroll_changed")
	AnimationStarted    = enum[EventType]("animation_started")
	AnimationProgressed = enum[EventType]("animation_progressed")
	AnimationFinished   = enum[EventType]("animation_finished")
	LayoutShiftDetected = enum[EventType]("layout_shift_detected")
	LongtaskDetected    = enum[EventType]("longtask_detected")
	OverlayAppeared     = enum[EventType]("overlay_appeared")
	OverlapDetected     = enum[EventType]("overlap_detected")
	UserAction          = enum[EventType]("user_action")
	Stable              = enum[EventType]("stable")

	ErrorLogged   = enum[EventType]("console_error")
	RequestFailed = enum[EventType]("request_failed")
)

// EventTypes lists them all.
var EventTypes = []EventType{
	NodeMounted, NodeUnmounted, VisibilityChanged, RectChanged, StyleChanged, TextChanged, EnteredViewport, ScrollChanged,
	AnimationStarted, AnimationProgressed, AnimationFinished, LayoutShiftDetected, LongtaskDetected, OverlayAppeared,
	OverlapDetected, UserAction, Stable, ErrorLogged, RequestFailed,
}

// Mention names an element: its ref, its kind with an id or a class, and the start of its text.
type Mention struct {
	Ref   string `json:"ref"`
	Label string `json:"label"`
	Text  string `json:"text,omitempty"`
}

// TimelineEvent is one thing that happened. Times are whole milliseconds from the recording's start.
// Detail holds words from the page, each in quotes.
type TimelineEvent struct {
	Type     EventType `json:"type"`
	T        int       `json:"t"`
	Duration int       `json:"duration,omitempty"`
	Element  Mention   `json:"element,omitzero"`
	Detail   string    `json:"detail,omitempty"`
	// Others counts the elements that did the same, and Repeats how often it happened again.
	Others  int `json:"others,omitempty"`
	Repeats int `json:"repeats,omitempty"`
	// Minor marks what an action's short report leaves out.
	Minor bool `json:"minor,omitempty"`
}

// AnomalyKind is a kind of fault.
type AnomalyKind string

// The 8 kinds.
var (
	VisibilityAnomaly   = enum[AnomalyKind]("visibility_anomaly")
	GeometryAnomaly     = enum[AnomalyKind]("geometry_anomaly")
	StackingAnomaly     = enum[AnomalyKind]("stacking_anomaly")
	AnimationMismatch   = enum[AnomalyKind]("animation_mismatch")
	LayoutInstability   = enum[AnomalyKind]("layout_instability")
	MainThreadJank      = enum[AnomalyKind]("main_thread_jank")
	ScrollLinkedIssue   = enum[AnomalyKind]("scroll_linked_issue")
	StateRenderMismatch = enum[AnomalyKind]("state_render_mismatch")
)

// Anomaly is a fault with its evidence and its cause.
type Anomaly struct {
	Kind     AnomalyKind `json:"kind"`
	T        int         `json:"t"`
	Element  Mention     `json:"element,omitzero"`
	Evidence string      `json:"evidence"`
	Cause    string      `json:"cause"`
	// Culprit is the ref of the element responsible, and Property the CSS property, if one is.
	Culprit  string `json:"culprit,omitempty"`
	Property string `json:"property,omitempty"`
	// Script is where a handler threw.
	Script *Call `json:"script,omitempty"`
	// Rule sets that property. At is the line of the rule, or else of the culprit or the script.
	Rule   *Rule       `json:"rule,omitempty"`
	At     *SourceLine `json:"at,omitempty"`
	Others int         `json:"others,omitempty"`
}

// Keyframe is a picture that was taken during a recording. Without a path, Label says why not.
type Keyframe struct {
	T     int    `json:"t"`
	Label string `json:"label"`
	Path  string `json:"path,omitempty"`
}

// Timeline is a compiled recording, or a part of one.
type Timeline struct {
	ID      string `json:"id"`
	Session string `json:"session"`
	URL     string `json:"url,omitempty"`
	// StartedAt is in Unix milliseconds.
	StartedAt int64 `json:"startedAt"`
	Duration  int   `json:"duration"`
	FPS       int   `json:"fps"`
	Running   bool  `json:"running,omitempty"`
	// Ended says why a recording stopped by itself.
	Ended   string `json:"ended,omitempty"`
	Summary string `json:"summary"`
	// Untimed says that the browser measures no layout shifts and long tasks.
	Untimed bool `json:"untimed,omitempty"`
	// Replay counts the rrweb events.
	Replay    int             `json:"replay,omitempty"`
	Events    []TimelineEvent `json:"events,omitempty"`
	Anomalies []Anomaly       `json:"anomalies,omitempty"`
	Keyframes []Keyframe      `json:"keyframes,omitempty"`
	// Omitted counts the events that were left out of this copy.
	Omitted int `json:"omitted,omitempty"`
}

// Observed is what followed an action, with times from the action's start.
type Observed struct {
	Timeline Timeline `json:"timeline"`
	// Load marks a page's load, of which only the anomalies are told.
	Load bool `json:"load,omitempty"`
	// Restless says that the page was still changing when the wait ended.
	Restless bool `json:"restless,omitempty"`
	// Trouble says why nothing could be recorded.
	Trouble string `json:"trouble,omitempty"`
}

// FocusChange adds a rule to an agent's focus in a session, after clearing it if Clear is set.
type FocusChange struct {
	Session string     `json:"session,omitempty"`
	Clear   bool       `json:"clear,omitempty"`
	Add     *FocusRule `json:"add,omitempty"`
}

// StartQuery asks for a recording.
type StartQuery struct {
	Session string `json:"session,omitempty"`
	FPS     int    `json:"fps"`
	Replay  bool   `json:"replay"`
}

// TimelineQuery names a recording; without an id, the asker's latest. Since and Types narrow its events.
type TimelineQuery struct {
	ID      string      `json:"id,omitempty"`
	Session string      `json:"session,omitempty"`
	Since   int         `json:"since,omitempty"`
	Types   []EventType `json:"types,omitempty"`
	// Path is where to export it, inside the agent's project.
	Path string `json:"path,omitempty"`
}

// Glance is a running recording and the watched elements as they are now.
type Glance struct {
	Timeline Timeline `json:"timeline"`
	Watched  Watched  `json:"watched"`
}

// What agents ask about timelines.
var (
	ChangeFocus    = Method[FocusChange, From[Watched]]{"timeline.focus"}
	StartTimeline  = Method[StartQuery, Timeline]{"timeline.start"}
	SampleTimeline = Method[TimelineQuery, Glance]{"timeline.sample"}
	StopTimeline   = Method[TimelineQuery, Timeline]{"timeline.stop"}
	ReadTimeline   = Method[TimelineQuery, Timeline]{"timeline.read"}
	ExportTimeline = Method[TimelineQuery, Text]{"timeline.export"}
)

// What the extension asks about the person's own recordings. ReplayOf answers with a JSON array of
// rrweb events. RecordingEnded tells of one that stopped, whether asked to or by itself.
var (
	RecordTab     = method[Tab, Timeline](HubSide, "recording.start")
	StopRecording = method[TimelineQuery, Timeline](HubSide, "recording.stop")
	ReadRecording = method[TimelineQuery, Timeline](HubSide, "recording.read")
	ReplayOf      = method[TimelineQuery, Text](HubSide, "recording.replay")

	RecordingEnded = method[Timeline, None](WorkerSide, "recording.ended")
)
