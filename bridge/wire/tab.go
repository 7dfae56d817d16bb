package wire

import (
	"encoding/json"
	"net/url"
)

// Tab is a tab on an enabled site. The hub never hears of any other.
type Tab struct {
	ID    int    `json:"id"`
	URL   string `json:"url"`
	Title string `json:"title,omitempty"`
	// Served is the project whose process held the page's port when the page was loaded.
	// Located says that the hub has been asked, even if it could not tell.
	Served     string `json:"served,omitempty"`
	Located    bool   `json:"located,omitempty"`
	SelectedAt int64  `json:"selectedAt,omitempty"`
	ActiveAt   int64  `json:"activeAt,omitempty"`
	// For is the agent that the user chose in this tab's card.
	For string `json:"for,omitempty"`
	// Device is the session that the tab shows, if it is the device view.
	Device string `json:"device,omitempty"`
}

// Tabs is every enabled tab of one browser profile.
type Tabs struct {
	Profile string `json:"profile"`
	Tabs    []Tab  `json:"tabs,omitempty"`
}

// Address is a page's address.
type Address struct {
	URL string `json:"url"`
}

// Origin is the scheme, host and port of an address; empty if it has none.
func Origin(address string) string {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" {
		return ""
	}
	return u.Scheme + "://" + u.Host
}

// TabRef names a tab as the hub knew it. The worker refuses it once the tab is on another origin.
type TabRef struct {
	Tab    int    `json:"tab"`
	Origin string `json:"origin"`
}

// Question is a probe method on its way to one frame; 0 is the top frame.
type Question struct {
	To     TabRef          `json:"to"`
	Frame  int             `json:"frame"`
	Method string          `json:"method"`
	Params json.RawMessage `json:"params"`
}

// Frame is a frame that may be read.
type Frame struct {
	ID     int    `json:"id"`
	Parent int    `json:"parent"`
	URL    string `json:"url"`
}

// Frames lists the readable frames below a top page, parents first.
type Frames struct {
	Frames []Frame `json:"frames,omitempty"`
}

// Place is where a frame's viewport lies in the top page's.
type Place struct {
	X     float64 `json:"x"`
	Y     float64 `json:"y"`
	Scale float64 `json:"scale"`
}

// FrameRef names a child frame.
type FrameRef struct {
	Frame int `json:"frame"`
}

// Boxes is a list of boxes.
type Boxes struct {
	Boxes []Box `json:"boxes,omitempty"`
}

// Opened says what became of an address that the extension was asked to show.
type Opened struct {
	Enabled bool `json:"enabled"`
}

// Link is the native host's report on its link to the hub; it is up when there is no error.
type Link struct {
	Error *Error `json:"error,omitempty"`
}

// Methods between the hub and a browser. SyncTabs also introduces the browser. AskSecrets answers
// with the boxes that no picture may show.
var (
	SyncTabs   = method[Tabs, None](HubSide, "browser.sync")
	LocatePage = method[Address, Route](HubSide, "browser.locate")

	LinkChanged  = method[Link, None](WorkerSide, "link.changed")
	OpenTab      = method[Address, Opened](WorkerSide, "tab.open")
	ReloadTab    = method[TabRef, None](WorkerSide, "tab.reload")
	TabSelection = method[TabRef, Pick](WorkerSide, "tab.selection")
	TabFrames    = method[TabRef, Frames](WorkerSide, "tab.frames")
	AskTab       = method[Question, json.RawMessage](WorkerSide, "tab.ask")

	AskPlace   = method[FrameRef, Place](ProbeSide, "place")
	AskSecrets = method[None, Boxes](ProbeSide, "secrets")
)
