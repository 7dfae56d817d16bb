// Package screen turns what a device reports of its screen into nodes, and answers questions about
// them. It reaches no device.
package screen

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"regexp"
	"strings"

	"layoutdelta/bridge/wire"
)

// The limits on a screen.
const (
	maxNodes = 20_000
	maxDepth = 500
)

// Reading is a screen as the agent in the app reports it, in pixels. Parents come before their children.
type Reading struct {
	Width, Height int
	Density       float64
	Front, Secure bool
	Compose       string
	Limits        []string
	Nodes         []Raw
	Calls         []Call
}

// Raw is a view or a layout node. Its boxes are x, y, width and height, as shown.
type Raw struct {
	ID     string
	Parent int
	Kind   string
	Box    [4]int
	// Face is the box without the spacing around what is drawn.
	Face                             *[4]int
	Text, Label, Tag, Resource, Role string
	States                           []string
	// Calls index those that lead from the parent to the node. The last Own of them made no other.
	Calls  []int
	Own    int
	Change *Change
}

// Change is a live edit in pixels.
type Change struct {
	Dx     int  `json:"dx"`
	Dy     int  `json:"dy"`
	Dw     int  `json:"dw"`
	Dh     int  `json:"dh"`
	Hidden bool `json:"hidden"`
}

// Call is a call, at File and Line, to a composable that is declared in Home.
type Call struct {
	Name       string
	Home, File File
	Line       int
}

// File is a source file's name, and the hash of its package's.
type File struct {
	Name string
	Hash int32
}

// check refuses a reading that does not hold together.
func (r *Reading) check() error {
	sound := r.Density > 0 && r.Width > 0 && r.Height > 0
	depths := make([]int, len(r.Nodes))
	for i, n := range r.Nodes {
		if sound = sound && n.Parent >= -1 && n.Parent < i; sound && n.Parent >= 0 {
			depths[i] = depths[n.Parent] + 1
		}
		if i >= maxNodes || depths[i] >= maxDepth {
			return wire.Fail(wire.TooLarge, "", "the screen is over the limit of %d nodes, %d deep", maxNodes, maxDepth)
		}
		for _, call := range n.Calls {
			sound = sound && call >= 0 && call < len(r.Calls)
		}
	}
	if !sound {
		return wire.Fail(wire.ScreenUnread, "use the agent library of this release", "the device reported a malformed screen")
	}
	return nil
}

// ReadDump reads what `uiautomator dump` printed, given the display's upright size. It also returns
// the package of the app that was dumped. Warnings may precede the XML, or stand in its place.
func ReadDump(output []byte, width, height int, density float64) (r *Reading, app string, err error) {
	start := bytes.Index(output, []byte("<hierarchy"))
	if start < 0 {
		return nil, "", wire.Fail(wire.ScreenUnread, "wait until the screen is unlocked and still, or add the agent library to the app",
			"uiautomator gave no tree: %.200q", bytes.TrimSpace(output))
	}
	r = &Reading{Width: width, Height: height, Density: density, Front: true}
	// It writes control characters and halves of emoji as references, which XML forbids.
	forbidden := regexp.MustCompile(`&#(?:[0-8]|1[124-9]|2\d|3[01]|6553[45]);`)
	decoder, open := xml.NewDecoder(bytes.NewReader(forbidden.ReplaceAll(output[start:], nil))), []int(nil)
	for {
		token, err := decoder.Token()
		if err != nil {
			return nil, "", wire.Fail(wire.ScreenUnread, "try again", "uiautomator's tree is broken: %v", err)
		}
		switch element := token.(type) {
		case xml.StartElement:
			attrs := map[string]string{}
			for _, attr := range element.Attr {
				attrs[attr.Name.Local] = attr.Value
			}
			if rotation := attrs["rotation"]; rotation == "1" || rotation == "3" {
				r.Width, r.Height = height, width
			}
			if element.Name.Local != "node" {
				open = append(open, -1)
				continue
			}
			if len(r.Nodes) == 0 {
				app = attrs["package"]
			}
			r.Nodes = append(r.Nodes, dumped(attrs, open[len(open)-1]))
			open = append(open, len(r.Nodes)-1)
		case xml.EndElement:
			if open = open[:len(open)-1]; len(open) == 0 {
				return r, app, nil
			}
		}
	}
}

func dumped(attrs map[string]string, parent int) Raw {
	after := func(text, separator string) string { return text[strings.LastIndex(text, separator)+1:] }
	n := Raw{Parent: parent, Kind: after(attrs["class"], "."), Text: attrs["text"], Label: attrs["content-desc"], Resource: after(attrs["resource-id"], "/")}
	var left, top, right, bottom int
	if _, err := fmt.Sscanf(attrs["bounds"], "[%d,%d][%d,%d]", &left, &top, &right, &bottom); err == nil {
		n.Box = [4]int{left, top, max(0, right-left), max(0, bottom-top)}
	}
	for _, state := range []string{"password", "clickable", "scrollable", "focused", "selected", "checked"} {
		if attrs[state] == "true" {
			n.States = append(n.States, state)
		}
	}
	if attrs["checkable"] == "true" && attrs["checked"] != "true" {
		n.States = append(n.States, "unchecked")
	}
	if attrs["enabled"] == "false" {
		n.States = append(n.States, "disabled")
	}
	if strings.HasSuffix(n.Kind, "EditText") || strings.HasSuffix(n.Kind, "AutoCompleteTextView") {
		n.States = append(n.States, "editable")
	}
	return n
}
