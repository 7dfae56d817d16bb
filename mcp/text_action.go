package mcp

import (
	"fmt"
	"slices"
	"strings"

	"layoutdelta/bridge/wire"
)

// shownHappenings is how many of each kind a result lists.
const shownHappenings = 8

var pastTense = map[wire.Verb]string{
	wire.Click: "Clicked", wire.Hover: "Hovered", wire.TypeText: "Typed", wire.Scroll: "Scrolled", wire.Keydown: "Pressed",
	wire.Choose: "Selected", wire.Drag: "Dragged", wire.ResizeView: "Resized", wire.Pause: "Waited",
	wire.OpenPage: "Opened", wire.ReloadPage: "Reloaded",
}

var mends = map[wire.Hindrance]string{
	wire.Covered:     "close or move what covers it",
	wire.Transparent: "if it shows on hover, hover its parent first",
	wire.Clipped:     "scroll or open what clips it",
	wire.Restless:    "stop what moves it",
	wire.Disabled:    "do what enables it",
}

// fail makes the result a failure whose particulars, being the page's, follow as data.
func (r *report) fail(code wire.Code, format string, args ...any) {
	r.failed = true
	r.say("Error %s: %s.", code, fmt.Sprintf(format, args...))
}

func writeActed(out *report, action wire.Action, acted wire.Acted) {
	writeDeed(out, action, acted.Deed)
	happenings := acted.Happenings
	if page := acted.Deed.Page; page != nil && action.Verb != wire.ResizeView {
		happenings = slices.DeleteFunc(happenings, func(h wire.Happening) bool { return h.Kind == wire.Navigated })
	}
	writeHappenings(out, happenings)
	writeObserved(out, acted.Observed)
	if acted.Diff != nil {
		writeDiff(out, *acted.Diff)
	}
}

func writeDeed(out *report, action wire.Action, deed wire.Deed) {
	if target := deed.Target; target != nil && target.Obstacle != nil {
		if action.Verb == wire.Pause {
			out.fail(wire.TimedOut, "%s did not show within %d ms", word(target.Ref), action.Ms)
		} else {
			out.fail(wire.Blocked, "nothing was done, since %s is %s", word(target.Ref), hindrances[target.Obstacle.Kind])
		}
		out.data("%s %s: %s", labelText(*target, 60), boxText(target.Box), obstacleText(*target.Obstacle, target.Ref))
		mend, known := mends[target.Obstacle.Kind]
		if !known {
			mend = "open what holds it, or call element_inspect"
		}
		out.next = "Next: " + mend + "."
		return
	}
	line := pastTense[action.Verb]
	if deed.Scrolled != nil {
		if line += " " + moveText(*deed.Scrolled); *deed.Scrolled == (wire.Delta{}) {
			line = "Nothing scrolled"
		}
	}
	if deed.Synthetic {
		line += ", with synthetic events"
	}
	if deed.Loading {
		line += "; the page is still loading"
	}
	out.say("%s.", line)
	if deed.Target != nil {
		out.data("%s", labelText(*deed.Target, 60))
	}
	if page := deed.Page; page != nil {
		out.data("%s", pageText(*page, action.Text))
	}
}

// writeHappenings prints what a page did beside changing its elements.
func writeHappenings(out *report, happenings []wire.Happening) {
	counts, dismissed := map[wire.Occasion]int{}, false
	for _, h := range happenings {
		if counts[h.Kind]++; counts[h.Kind] > shownHappenings || h.Kind == wire.LeftSite {
			continue
		}
		line := happeningText(h)
		if h.Repeats > 0 {
			line += fmt.Sprintf(" (%d times)", h.Repeats+1)
		}
		out.data("%s", line)
		dismissed = dismissed || strings.HasSuffix(h.Detail, "dismissed")
	}
	for _, kind := range []wire.Occasion{wire.ConsoleError, wire.FailedRequest, wire.DialogShown, wire.Navigated, wire.NewTab} {
		if more := counts[kind] - shownHappenings; more > 0 {
			out.say("Left out: %s.", plural(more, "more "+string(kind)))
		}
	}
	if dismissed {
		out.say("To answer yes, repeat the action with accept=true; a click's text answers a prompt.")
	}
	if counts[wire.LeftSite] > 0 {
		out.say("The tab has gone to another site.")
	}
}

func happeningText(h wire.Happening) string {
	switch h.Kind {
	case wire.ConsoleError:
		line := "console error " + quote(h.Text, 240)
		if h.Detail != "" {
			line = "uncaught error " + quote(h.Text, 240)
		}
		if h.URL != "" {
			line += " at " + quote(fmt.Sprintf("%s:%d", h.URL, h.Line), 140)
		}
		return line
	case wire.FailedRequest:
		return "failed request " + quote(h.URL, 160) + " " + quote(h.Text, 60)
	case wire.DialogShown:
		kind, answer, _ := strings.Cut(h.Detail, " ")
		return fmt.Sprintf("dialog %s %s %s", word(kind), quote(h.Text, 200), word(answer))
	case wire.NewTab:
		line := "new tab"
		if h.URL != "" {
			line += " " + quote(h.URL, 160)
		}
		if h.Detail != "" {
			line += ", session " + word(h.Detail)
		}
		return line
	}
	return "navigated to " + quote(h.URL, 160)
}
