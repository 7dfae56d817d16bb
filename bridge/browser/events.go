package browser

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"layoutdelta/bridge/wire"
)

// object is a command's arguments.
type object = map[string]any

// decode reads an event. A field of another type than expected is left empty.
func decode[T any](params json.RawMessage) (event T) {
	_ = json.Unmarshal(params, &event)
	return event
}

// remoteValue is a value of the page's, as the debugger describes it.
type remoteValue struct {
	Value       json.RawMessage
	Description string
	ObjectID    string
}

func (v remoteValue) String() string {
	return cmp.Or(decode[string](v.Value), v.Description, string(v.Value), "undefined")
}

type site struct {
	URL        string
	LineNumber int
}

type stack struct{ CallFrames []site }

type exception struct {
	site
	Text       string
	Exception  *remoteValue
	StackTrace stack
}

func (e exception) String() string {
	if e.Exception == nil {
		return e.Text
	}
	message, _, _ := strings.Cut(e.Exception.String(), "\n    at ")
	return message
}

type dialog struct{ Type, Message, DefaultPrompt string }

// awaited are the kinds of request that a page may be waiting for. A stream never ends.
var awaited = []string{"Fetch", "XHR", "Script", "Stylesheet", "Image", "Font"}

// read updates the journal from an event. The caller holds mu.
func (j *journal) read(method string, params json.RawMessage) {
	switch domain, _, _ := strings.Cut(method, "."); domain {
	case "Page":
		j.readPage(method, params)
	case "Runtime", "Log":
		j.readConsole(method, params)
	case "Network":
		request := decode[struct {
			RequestID, Type     string
			Timestamp, WallTime float64 // in seconds
		}](params)
		switch method {
		case "Network.requestWillBeSent":
			if request.WallTime > 0 {
				j.boot = time.UnixMicro(int64((request.WallTime - request.Timestamp) * 1e6))
			}
			if slices.Contains(awaited, request.Type) && len(j.requests) < maxRequests {
				j.requests[request.RequestID] = time.Now().UnixMilli()
			}
		case "Network.loadingFinished", "Network.loadingFailed":
			delete(j.requests, request.RequestID)
		}
	case "Inspector":
		j.crashed, j.dialog, j.loading.busy = method == "Inspector.targetCrashed", nil, j.loading.busy && j.crashed
		clear(j.requests)
		if decode[struct{ Reason string }](params).Reason == "left" {
			j.note(wire.Happening{Kind: wire.LeftSite})
		}
	}
}

func (j *journal) readPage(method string, params json.RawMessage) {
	event := decode[struct {
		FrameID, URL, Disposition string
		Frame                     struct{ ID, URL, URLFragment, UnreachableURL string }
	}](params)
	if frame := cmp.Or(event.FrameID, event.Frame.ID, j.topFrame); j.topFrame != "" && frame != j.topFrame && !strings.Contains(method, "Dialog") {
		return
	}
	switch l := &j.loading; method {
	case "Page.frameRequestedNavigation":
		if event.Disposition == "currentTab" {
			l.requested = time.Now()
		}
	case "Page.frameStartedLoading":
		*l = loading{starts: l.starts + 1, commits: l.commits, busy: true}
	case "Page.frameNavigated":
		// A page that comes back from the history's cache does not load again.
		restored := decode[struct{ Type string }](params).Type == "BackForwardCacheRestore"
		*l = loading{starts: l.starts, commits: l.commits + 1, busy: !restored}
		j.crashed = false
		clear(j.requests)
		j.note(wire.Happening{Kind: wire.Navigated, URL: cmp.Or(event.Frame.UnreachableURL, event.Frame.URL+event.Frame.URLFragment)})
	case "Page.navigatedWithinDocument":
		l.requested = time.Time{}
		j.note(wire.Happening{Kind: wire.Navigated, URL: event.URL})
	case "Page.domContentEventFired":
		l.parsed = time.Now()
	case "Page.frameStoppedLoading":
		l.busy = false
	case "Page.windowOpen":
		j.note(wire.Happening{Kind: wire.NewTab, URL: event.URL})
	case "Page.javascriptDialogOpening":
		j.dialog = new(decode[dialog](params))
		j.answerDialog()
	case "Page.javascriptDialogClosed":
		j.dialog = nil
	}
}

// answerDialog answers the open dialog, unless it is the user's to answer. Only when the agent has
// said so is the answer yes: the question may be "Delete everything?". The caller holds mu.
func (j *journal) answerDialog() {
	devtools, action := j.unattended, wire.Action{}
	if j.actor != nil {
		devtools, action = j.actor.devtools, j.actor.action
	}
	if j.dialog == nil || devtools == nil {
		return
	}
	d := *j.dialog
	accept, answer := action.Accept || d.Type == "alert" || (d.Type == "beforeunload" && j.unattended != nil), " dismissed"
	if accept {
		answer = " accepted"
	}
	if action.Verb == wire.Click && action.Text != "" {
		d.DefaultPrompt = action.Text
	}
	j.dialog = nil
	j.note(wire.Happening{Kind: wire.DialogShown, Text: d.Message, Detail: d.Type + answer})
	// If the user has answered first, there is nothing left to do.
	go func() {
		_ = devtools.Call(context.Background(), "Page.handleJavaScriptDialog", object{"accept": accept, "promptText": d.DefaultPrompt}, nil)
	}()
}

func (j *journal) readConsole(method string, params json.RawMessage) {
	event := decode[struct {
		Timestamp        float64
		Type             string
		Args             []remoteValue
		StackTrace       stack
		ExceptionDetails exception
		Entry            struct {
			site
			Timestamp           float64
			Source, Level, Text string
		}
	}](params)
	if max(event.Timestamp, event.Entry.Timestamp) < float64(j.since) {
		return
	}
	noteError := func(text, detail string, sites ...site) {
		h := wire.Happening{Kind: wire.ConsoleError, At: int64(event.Timestamp), Text: text, Detail: detail}
		if at := slices.IndexFunc(sites, func(s site) bool { return s.URL != "" }); at >= 0 {
			h.URL, h.Line = sites[at].URL, sites[at].LineNumber+1
		}
		j.note(h)
	}
	switch entry, thrown := event.Entry, event.ExceptionDetails; {
	case method == "Runtime.exceptionThrown":
		noteError(thrown.String(), "uncaught", append(thrown.StackTrace.CallFrames, thrown.site)...)
	case method == "Runtime.consoleAPICalled" && (event.Type == "error" || event.Type == "assert"):
		noteError(consoleText(event.Args), "", event.StackTrace.CallFrames...)
	case entry.Level != "error":
	case entry.Source != "network":
		noteError(entry.Text, "", entry.site)
	case !strings.HasSuffix(entry.URL, "/favicon.ico"): // which the browser asks for, not the page
		text := strings.TrimPrefix(strings.TrimPrefix(entry.Text, "Failed to load resource: "), "the server responded with a status of ")
		j.note(wire.Happening{Kind: wire.FailedRequest, Text: text, URL: entry.URL})
	}
}

// consoleText joins a console call's arguments, with the later ones in the places that the first marks.
func consoleText(args []remoteValue) (text string) {
	for i, arg := range args {
		value := exception{Exception: &arg}.String()
		if at := strings.Index(text, "%s"); at >= 0 {
			text = text[:at] + value + text[at+len("%s"):]
		} else if text += " " + value; i == 0 {
			text = value
		}
	}
	return text
}

// enable has the debugger report what the journal reads. A tab in the background gets no frames, and
// takes seconds over a hover, unless it believes that it has the focus.
func enable(ctx context.Context, devtools wire.Caller) error {
	for _, command := range []struct {
		method string
		params object
	}{
		{"Page.enable", object{}},
		{"Runtime.enable", object{}},
		{"Log.enable", object{}},
		{"Network.enable", object{"maxTotalBufferSize": 0, "maxResourceBufferSize": 0, "maxPostDataSize": 0}},
		{"Emulation.setFocusEmulationEnabled", object{"enabled": true}},
	} {
		if err := devtools.Call(ctx, command.method, command.params, nil); err != nil {
			return err
		}
	}
	return nil
}
