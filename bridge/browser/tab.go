package browser

import (
	"context"
	"crypto/sha256"
	"encoding/base32"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"layoutdelta/bridge/wire"
	"layoutdelta/bridge/wire/link"
)

// Tab is a tab of the user's at one moment, reached through the extension.
type Tab struct {
	page
	Tab     wire.Tab
	id      string
	project string
	worker  wire.Caller
	relay   *relay
}

// TabID names a profile's tab the same way in every run of the hub.
func TabID(profile string, tab int) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s/%d", profile, tab))
	return "t" + strings.ToLower(base32.StdEncoding.EncodeToString(sum[:])[:5])
}

// Tab makes a session of a tab that belongs to project.
func (f *Fleet) Tab(worker wire.Caller, profile string, tab wire.Tab, project string) *Tab {
	t := &Tab{Tab: tab, id: TabID(profile, tab.ID), project: project, worker: worker}
	t.relay = f.relayOf(t.id)
	t.page = page{t, t.relay.journal}
	return t
}

// Info describes the tab.
func (t *Tab) Info() wire.Session {
	return wire.Session{
		ID: t.id, Kind: wire.UserTab, URL: t.Tab.URL, Title: t.Tab.Title, Project: t.project,
		SelectedAt: t.Tab.SelectedAt, ActiveAt: t.Tab.ActiveAt,
	}
}

// Call sends a request to the extension's worker.
func (t *Tab) Call(ctx context.Context, method string, params, result any) error {
	return t.explain(withinTime(ctx, func(ctx context.Context) error { return t.worker.Call(ctx, method, params, result) }))
}

func (t *Tab) explain(err error) error {
	if errors.Is(err, link.ErrClosed) {
		return wire.Fail(wire.SessionGone, "try again in a moment", "the browser of session %s disconnected", t.id)
	}
	return err
}

func (t *Tab) ref() wire.TabRef { return wire.TabRef{Tab: t.Tab.ID, Origin: wire.Origin(t.Tab.URL)} }

func (t *Tab) ask(ctx context.Context, frame int, method string, params, result any) error {
	encoded, err := json.Marshal(params)
	if err != nil {
		return err
	}
	return t.Call(ctx, wire.AskTab.Name, wire.Question{To: t.ref(), Frame: frame, Method: method, Params: encoded}, result)
}

func (t *Tab) frames(ctx context.Context) ([]wire.Frame, error) {
	list, err := wire.TabFrames.Call(ctx, t, t.ref())
	return list.Frames, err
}

// Selection is what the user has selected in the tab.
func (t *Tab) Selection(ctx context.Context) (wire.Pick, error) {
	return wire.TabSelection.Call(ctx, t, t.ref())
}

// Reload reloads the tab, past the cache.
func (t *Tab) Reload(ctx context.Context) error {
	_, err := wire.ReloadTab.Call(ctx, t, t.ref())
	return err
}

// Evaluate is refused: the tab has the user's cookies.
func (t *Tab) Evaluate(context.Context, string) (string, error) {
	return "", wire.Fail(wire.NotAllowed, "open the page with page_open, which gives an isolated session", "no script is run in the user's own tab")
}

// route keeps an agent to the tab's own site. Any other would get the user's cookies.
func (t *Tab) route(_ context.Context, address string) (string, error) {
	if origin := wire.Origin(address); origin == "" || origin != t.ref().Origin {
		return "", wire.Fail(wire.NotAllowed, "leave session_id out, which gives an isolated session", "the user's tab is not taken to another site, or to a file")
	}
	return address, nil
}
