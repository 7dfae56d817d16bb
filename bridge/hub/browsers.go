package hub

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"layoutdelta/bridge/browser"
	"layoutdelta/bridge/inbox"
	"layoutdelta/bridge/project"
	"layoutdelta/bridge/session"
	"layoutdelta/bridge/wire"
)

func (h *Hub) routeBrowsers() {
	handle(h, wire.SyncTabs, h.syncTabs)
	forBrowsers(h, wire.LocatePage, func(ctx context.Context, _ string, page wire.Address) (wire.Route, error) {
		return wire.Route{Project: project.Served(ctx, page.URL)}, nil
	})
	forBrowsers(h, wire.SendNote, h.sendNote)
	forBrowsers(h, wire.RenderNote, func(ctx context.Context, profile string, s wire.Submission) (wire.Text, error) {
		s.Pick = h.withSources(ctx, h.sessions.Get(sessionID(profile, s.Tab)), s.Tab, s.Pick)
		return wire.Text{Text: h.Render(wire.Note{Text: s.Text, Pick: s.Pick})}, nil
	})
	forBrowsers(h, wire.RouteNote, func(_ context.Context, _ string, query wire.RouteQuery) (wire.Route, error) {
		if query.Tab == nil {
			return h.inbox.RouteOf(query.RequestID)
		}
		return h.routeTab(*query.Tab, query.Thread)
	})
	forBrowsers(h, wire.ChangeNote, func(_ context.Context, profile string, change wire.NoteChange) (wire.None, error) {
		return wire.None{}, h.inbox.Change(profile, change)
	})
	forBrowsers(h, wire.ListNotes, func(_ context.Context, profile string, query wire.ListQuery) (wire.Listing, error) {
		return h.inbox.List(profile, query)
	})
	forBrowsers(h, wire.ReleaseHeld, func(_ context.Context, profile string, _ wire.None) (wire.None, error) {
		return wire.None{}, h.inbox.Release(profile)
	})
	forBrowsers(h, wire.ClearHistory, func(_ context.Context, profile string, _ wire.None) (wire.None, error) {
		cleared, err := h.inbox.Clear(profile)
		if err == nil {
			for _, note := range cleared {
				h.Pictures.Remove(note)
			}
		}
		return wire.None{}, err
	})
}

func (h *Hub) syncTabs(_ context.Context, from *peer, all wire.Tabs) (none wire.None, err error) {
	from.introducing.Lock()
	defer from.introducing.Unlock()
	if agent, _ := from.who(); from.gone || all.Profile == "" || agent.ID != "" {
		return none, wire.Fail(wire.BadInput, "", "a link belongs to one browser, with a profile id")
	}
	tabs := map[int]*browser.Tab{}
	for _, tab := range h.showDevices(from, all.Tabs) {
		route, err := h.routeTab(tab, "")
		if err != nil {
			return none, err
		}
		tabs[tab.ID] = h.fleet.Tab(from.conn, all.Profile, tab, route.Project)
		h.sessions.Put(tabs[tab.ID])
	}
	for _, old := range from.tabs {
		h.sessions.Remove(old)
	}
	from.mu.Lock()
	first := from.profile == ""
	from.profile, from.tabs = all.Profile, tabs
	from.mu.Unlock()
	if first {
		h.inbox.RepeatRoster()
	}
	return none, nil
}

// origins returns a note's project and recipient as far as its tab tells them, and the address by
// which the inbox may look further. The demo belongs to no project.
func (h *Hub) origins(tab wire.Tab) (note wire.Note, page string) {
	if h.web.serves(tab) {
		return wire.Note{For: tab.For}, ""
	}
	return wire.Note{Project: cmp.Or(tab.Served, h.sources.projectOf(tab)), For: tab.For}, tab.URL
}

func (h *Hub) routeTab(tab wire.Tab, thread string) (wire.Route, error) {
	note, page := h.origins(tab)
	note.Thread = thread
	return h.inbox.Route(note, page)
}

// mayReach holds the trust rule for a user's tab. Opening a page grants nothing.
func (h *Hub) mayReach(agent wire.Agent, s session.Session) bool {
	if page, isPage := s.(*browser.Target); isPage {
		return page.Admit(agent)
	}
	tab, isTab := s.(*browser.Tab)
	if !isTab {
		return s.Info().Kind == wire.AndroidDevice && h.mayReachDevice(agent, s.Info())
	}
	if h.web.serves(tab.Tab) || h.inbox.Holds(agent.ID, tab.Info()) {
		return true
	}
	route, err := h.routeTab(tab.Tab, "")
	if err != nil {
		return false
	}
	owner := route.Project != "" && (agent.Project == route.Project || agent.Plain && project.Holds(agent.Project, route.Project))
	return slices.Contains(route.Recipients, agent.ID) && (owner || tab.Tab.SelectedAt != 0)
}

func (h *Hub) sendNote(ctx context.Context, profile string, s wire.Submission) (note wire.Note, err error) {
	if err := inbox.Check(s); err != nil {
		return note, err
	}
	tab := h.sessions.Get(sessionID(profile, s.Tab))
	if !s.Tab.Located {
		s.Tab.Served = project.Served(ctx, s.Tab.URL)
	}
	s.Pick = h.withSources(ctx, tab, s.Tab, s.Pick)
	note, page := h.origins(s.Tab)
	note.ID, note.Thread, note.Profile, note.Session = s.ID, s.Thread, profile, sessionID(profile, s.Tab)
	note.Text, note.Pick, note.Held = strings.TrimSpace(s.Text), s.Pick, s.Held
	note.Timeline = h.timelines.ForNote(ctx, profile, s.Timeline)
	if s.Picture != "" {
		if note.Picture, err = h.Pictures.Save(s.ID, s.Picture); err != nil {
			return note, err
		}
	}
	for i, picture := range s.Pasted {
		path, err := h.Pictures.Save(fmt.Sprint(s.ID, "/", i), picture)
		if err != nil {
			return note, err
		}
		note.Pasted = append(note.Pasted, path)
	}
	h.surveyAhead(tab, s)
	// A link that broke has cut the lookups short. The outbox sends the note again, and it is stored whole.
	if err := ctx.Err(); err != nil {
		return note, err
	}
	return h.inbox.Send(note, page)
}

// watcher passes the inbox's changes on to the browsers that they concern.
type watcher struct{ *Hub }

func (w watcher) NoteChanged(note wire.Note) {
	for _, p := range w.everyone() {
		if _, profile := p.who(); profile != "" && (profile == note.Profile || note.Loose()) {
			post(p, wire.NoteChanged, note)
		}
	}
}

func (w watcher) RosterChanged(roster wire.Roster) {
	for _, p := range w.browsers() {
		post(p, wire.RosterChanged, roster)
	}
}

func (h *Hub) browsers() []*peer {
	return slices.DeleteFunc(h.everyone(), func(p *peer) bool {
		_, profile := p.who()
		return profile == ""
	})
}
