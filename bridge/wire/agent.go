package wire

// Agent is one MCP server, or all the shell calls of one project.
type Agent struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Project is the agent's root folder; empty when it has none. Plain means it is no git checkout.
	Project   string `json:"project,omitempty"`
	Plain     bool   `json:"plain,omitempty"`
	TargetURL string `json:"targetUrl,omitempty"`
	// Android is nil unless the agent has asked for a device.
	Android *Android `json:"android,omitempty"`
	// Shell marks an agent that connects for each call, and so keeps its notes between them.
	Shell bool `json:"shell,omitempty"`
	// Kin is shared by agents that may be one and the same, and so may answer each other's notes.
	Kin string `json:"kin,omitempty"`
}

// Activity is what an agent is doing.
type Activity string

// The activities. An agent is away between shell calls, and after a restart of the hub.
var (
	Listening = enum[Activity]("listening")
	Busy      = enum[Activity]("busy")
	Idle      = enum[Activity]("idle")
	Away      = enum[Activity]("away")
)

// Presence is an agent and what it is doing.
type Presence struct {
	Agent    Agent    `json:"agent"`
	Activity Activity `json:"activity"`
}

// Roster lists every agent.
type Roster struct {
	Agents []Presence `json:"agents,omitempty"`
}

// Wait asks for the oldest note. Call names the tool call, so that asking again after a broken
// link yields the same note.
type Wait struct {
	Call  string `json:"call"`
	Round int    `json:"round,omitempty"`
	// Until is when to stop waiting, in Unix milliseconds.
	Until int64 `json:"until"`
}

// Delivery is a note with the notes before it in its thread.
type Delivery struct {
	Note    Note   `json:"note"`
	Earlier []Note `json:"earlier,omitempty"`
}

// Standing is where an agent stands in the listening loop.
type Standing struct {
	Round      int      `json:"round"`
	Unanswered []string `json:"unanswered,omitempty"`
	Queued     int      `json:"queued,omitempty"`
}

// Deliveries is the answer to a Wait or a PendingQuery.
type Deliveries struct {
	Notes    []Delivery `json:"notes,omitempty"`
	Standing Standing   `json:"standing"`
}

// PendingQuery lists up to Limit queued notes, and takes them if Take is set.
type PendingQuery struct {
	Call  string `json:"call"`
	Take  bool   `json:"take"`
	Taken bool   `json:"taken"`
	Limit int    `json:"limit"`
}

// Answer is a reply on its way to a note.
type Answer struct {
	RequestID string `json:"requestId,omitempty"`
	Reply     Reply  `json:"reply"`
}

// Receipt says what became of an Answer.
type Receipt struct {
	// Loose is set when the reply found no note and went to the inbox.
	Loose    bool     `json:"loose,omitempty"`
	State    State    `json:"state"`
	Outcome  *Outcome `json:"outcome,omitempty"`
	Standing Standing `json:"standing"`
}

// News is something that happened to an agent's note between its calls: a late outcome or, with
// none, the user taking the note back.
type News struct {
	RequestID string   `json:"requestId"`
	Outcome   *Outcome `json:"outcome,omitempty"`
}

// NewsQuery asks for what an agent has not heard: of its pages if Late is set, and of its notes if
// Notes is. It also has a tool's call, or its failure, counted.
type NewsQuery struct {
	Late  bool   `json:"late,omitempty"`
	Notes bool   `json:"notes,omitempty"`
	Tool  string `json:"tool,omitempty"`
	Code  Code   `json:"code,omitempty"`
}

// Bulletin answers a NewsQuery. Late is what has happened since the report of the last action.
type Bulletin struct {
	Late []Timeline `json:"late,omitempty"`
	News []News     `json:"news,omitempty"`
}

// What agents ask. GiveBack undoes the call that it names, whose result never reached the agent.
var (
	AgentHello  = Method[Agent, None]{"agent.hello"}
	WaitForNote = Method[Wait, Deliveries]{"agent.wait"}
	GiveBack    = Method[Wait, None]{"agent.giveBack"}
	Pending     = Method[PendingQuery, Deliveries]{"agent.pending"}
	ReplyToNote = Method[Answer, Receipt]{"agent.reply"}
	TakeNews    = Method[NewsQuery, Bulletin]{"agent.news"}

	RosterChanged = method[Roster, None](WorkerSide, "roster.changed")
)
