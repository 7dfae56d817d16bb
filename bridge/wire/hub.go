package wire

// Status is who is connected and what is queued.
type Status struct {
	Build    Build      `json:"build"`
	PID      int        `json:"pid"`
	Demo     string     `json:"demo,omitempty"`
	Warning  *Error     `json:"warning,omitempty"`
	Browsers int        `json:"browsers"`
	Agents   []Presence `json:"agents,omitempty"`
	// Sessions are those that the caller may reach.
	Sessions []Session `json:"sessions,omitempty"`
	Queued   int       `json:"queued"`
	Working  int       `json:"working"`
}

// Desktop is the caller's side of opening a window, since the hub's own environment says nothing.
type Desktop struct {
	// Browser is the program that the caller's settings name, or the first found on its PATH.
	Browser string `json:"browser,omitempty"`
	// Env holds the caller's display variables, as NAME=value.
	Env []string `json:"env,omitempty"`
}

// WindowQuery asks to show an address; the demo if there is none.
type WindowQuery struct {
	URL       string  `json:"url,omitempty"`
	Port      int     `json:"port,omitempty"`
	NoBrowser bool    `json:"noBrowser,omitempty"`
	Desktop   Desktop `json:"desktop"`
}

// Showing is how an address came to be shown, or why it was not.
type Showing string

// The ways.
var (
	InTab       = enum[Showing]("tab")
	InNewWindow = enum[Showing]("window")
	NotWanted   = enum[Showing]("notWanted")
	NoDisplay   = enum[Showing]("noDisplay")
)

// Window is the answer to OpenWindow. Enabled is false for a site that the user must switch on.
type Window struct {
	URL     string  `json:"url"`
	Showing Showing `json:"showing"`
	Enabled bool    `json:"enabled"`
}

// Farewell is why the hub is leaving, which tells clients when they may start another.
type Farewell struct {
	// Replaced means that a newer build is about to start. Otherwise the user stopped the hub.
	Replaced bool  `json:"replaced,omitempty"`
	Build    Build `json:"build"`
}

// Methods about the hub itself. Every client hears Leaving.
var (
	HubStatus  = Method[None, Status]{"hub.status"}
	StopHub    = Method[None, None]{"hub.stop"}
	OpenWindow = Method[WindowQuery, Window]{"window.open"}
	Leaving    = Method[Farewell, None]{"hub.leaving"}
)
