package wire

import "slices"

// Limits on a note.
const (
	MaxText     = 10_000 // characters in a note or a reply
	MaxReplies  = 200    // to one note, besides the one that finishes it
	MaxTargets  = 50
	MaxPictures = 4       // pasted pictures
	MaxPicture  = 8 << 20 // bytes in one
)

// State is where a note stands.
type State string

// The states. A note that is done, failed or cancelled never changes state again.
var (
	Queued    = enum[State]("queued")
	Working   = enum[State]("working")
	Done      = enum[State]("done")
	Failed    = enum[State]("error")
	Cancelled = enum[State]("cancelled")
)

// Open reports whether someone still owes the note an answer.
func (s State) Open() bool { return s == Queued || s == Working }

// Note is what the user sent, with all that has happened to it. Times are Unix milliseconds.
type Note struct {
	// ID comes from the extension, so that sending twice stores the note once.
	ID        string `json:"id"`
	RequestID string `json:"requestId"`
	Thread    string `json:"thread"`
	Profile   string `json:"profile"`
	Session   string `json:"session"`
	Text      string `json:"text"`
	Pick      Pick   `json:"pick"`
	// Picture and Pasted are paths.
	Picture string   `json:"picture,omitempty"`
	Pasted  []string `json:"pasted,omitempty"`
	Project string   `json:"project,omitempty"`
	// Timeline is the short form of what the user recorded for the note.
	Timeline *Timeline `json:"timeline,omitempty"`
	// For is the agent that the user chose, or that had the thread.
	For    string `json:"for,omitempty"`
	Chosen bool   `json:"chosen,omitempty"`

	State State `json:"state"`
	// Held keeps a queued note from agents until the user sends the held notes together.
	Held   bool   `json:"held,omitempty"`
	Holder *Agent `json:"holder,omitempty"`
	// Requeued marks a note that an earlier holder may have left half done.
	Requeued bool    `json:"requeued,omitempty"`
	Replies  []Reply `json:"replies,omitempty"`
	SentAt   int64   `json:"sentAt"`
	// ChangedAt grows with every change, so the later of two copies can be told.
	ChangedAt int64 `json:"changedAt"`
}

// Loose reports whether the note only carries a reply that is tied to no element.
func (n Note) Loose() bool { return n.Profile == "" }

// Awaited returns the index of the last done reply while its outcome is still to come; else -1.
func (n Note) Awaited() int {
	for at, reply := range slices.Backward(n.Replies) {
		if reply.Status != Done {
			continue
		}
		if n.Loose() || n.State == Cancelled || (reply.Outcome != nil && reply.Outcome.Verdict != StillToCome) {
			break
		}
		return at
	}
	return -1
}

// Reply is an agent's answer in a thread.
type Reply struct {
	ID      string   `json:"id"`
	Text    string   `json:"text"`
	Status  State    `json:"status"`
	System  bool     `json:"system,omitempty"`
	Agent   string   `json:"agent"`
	At      int64    `json:"at"`
	Outcome *Outcome `json:"outcome,omitempty"`
}

// Submission is a note as it leaves the outbox. Pictures are data URLs.
type Submission struct {
	ID      string   `json:"id"`
	Thread  string   `json:"thread"`
	Tab     Tab      `json:"tab"`
	Text    string   `json:"text"`
	Pick    Pick     `json:"pick"`
	Picture string   `json:"picture,omitempty"`
	Pasted  []string `json:"pasted,omitempty"`
	Held    bool     `json:"held,omitempty"`
	// Timeline is the id of a recording.
	Timeline string `json:"timeline,omitempty"`
}

// NoteAction is something the user does to a note that has been sent.
type NoteAction string

// The actions.
var (
	Withdraw  = enum[NoteAction]("withdraw")
	Reword    = enum[NoteAction]("reword")
	Direct    = enum[NoteAction]("direct")
	SendAgain = enum[NoteAction]("sendAgain")
)

// NoteChange is a NoteAction with its argument.
type NoteChange struct {
	RequestID string     `json:"requestId"`
	Action    NoteAction `json:"action"`
	Text      string     `json:"text,omitempty"`
	Agent     string     `json:"agent,omitempty"`
}

// RouteQuery asks who would get a note: a queued one, or one about to be sent from a tab.
type RouteQuery struct {
	RequestID string `json:"requestId,omitempty"`
	Tab       *Tab   `json:"tab,omitempty"`
	Thread    string `json:"thread,omitempty"`
}

// Route is a note's project and the ids of the agents that may take it.
type Route struct {
	Project    string   `json:"project,omitempty"`
	Recipients []string `json:"recipients,omitempty"`
}

// ListQuery asks for one page of a profile's notes, newest first.
type ListQuery struct {
	// Open leaves out the finished notes.
	Open bool `json:"open,omitempty"`
	// Before is the request id with which the last page ended.
	Before string `json:"before,omitempty"`
}

// Listing is one page of notes.
type Listing struct {
	Notes []Note `json:"notes,omitempty"`
	More  bool   `json:"more,omitempty"`
}

// Text is a result that is only text.
type Text struct {
	Text string `json:"text"`
}

// What the extension asks about notes, and hears about them.
var (
	SendNote     = method[Submission, Note](HubSide, "note.send")
	ChangeNote   = method[NoteChange, None](HubSide, "note.change")
	RouteNote    = method[RouteQuery, Route](HubSide, "note.route")
	RenderNote   = method[Submission, Text](HubSide, "note.render")
	ListNotes    = method[ListQuery, Listing](HubSide, "notes.list")
	ReleaseHeld  = method[None, None](HubSide, "notes.release")
	ClearHistory = method[None, None](HubSide, "notes.clear")

	NoteChanged = method[Note, None](WorkerSide, "note.changed")
)
