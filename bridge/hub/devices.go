package hub

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"layoutdelta/bridge/browser"
	"layoutdelta/bridge/project/source"
	"layoutdelta/bridge/session"
	"layoutdelta/bridge/wire"
)

// Android is how a hub reaches devices. With the zero value it reaches none.
type Android struct {
	// NewFleet is given the hub's life, its sessions, and the way to list its agents.
	NewFleet func(context.Context, *session.Registry, func() []wire.Agent) session.Fleet
	// OwnAdb stands in when the user opens the device view and no agent has said where adb is.
	OwnAdb func() wire.Adb
}

func (h *Hub) routeDevices() {
	if h.Android.NewFleet == nil {
		return
	}
	h.devices = h.Android.NewFleet(h.life, h.sessions, h.agents)
	forBrowsers(h, wire.ListDevices, func(ctx context.Context, _ string, _ wire.None) (wire.Devices, error) {
		wishing := slices.DeleteFunc(h.agents(), func(agent wire.Agent) bool { return agent.Android == nil })
		if len(wishing) == 0 {
			return h.devices.List(ctx, h.Android.OwnAdb())
		}
		latest := slices.MaxFunc(wishing, func(a, b wire.Agent) int { return cmp.Compare(a.Android.OpenedAt, b.Android.OpenedAt) })
		return h.devices.List(ctx, latest.Android.Adb)
	})
	forViews(h, wire.CaptureScreen, func(q wire.CaptureQuery) string { return q.Session }, session.Device.Capture)
	forViews(h, wire.SetOverrides, func(q wire.Overrides) string { return q.Session }, session.Device.Override)
	forViews(h, wire.SendGesture, func(q wire.Gesture) string { return q.Session }, session.Device.Gesture)
	forViews(h, wire.PullVideo, func(q wire.VideoQuery) string { return q.Session }, session.Device.Video)
}

// forViews routes a method of the device view to the device that it names.
func forViews[P, R any](h *Hub, method wire.Method[P, R], id func(P) string, answer func(session.Device, context.Context, P) (R, error)) {
	forBrowsers(h, method, func(ctx context.Context, _ string, params P) (result R, err error) {
		device, ok := h.sessions.Get(id(params)).(session.Device)
		if !ok {
			return result, wire.Fail(wire.NoDevice, "connect it again", "the device has gone")
		}
		return answer(device, ctx, params)
	})
}

func (h *Hub) agents() (agents []wire.Agent) {
	for _, presence := range h.inbox.Roster().Agents {
		agents = append(agents, presence.Agent)
	}
	return agents
}

// firstPage is what a new browser starts on. The device view is for the extension to open: the browser
// would hand its address to another program.
func firstPage(url string) string {
	if strings.HasPrefix(url, wire.AndroidScheme) {
		return "about:blank"
	}
	return url
}

// sessionID names the session that a tab shows.
func sessionID(profile string, tab wire.Tab) string {
	return cmp.Or(tab.Device, browser.TabID(profile, tab.ID))
}

// showDevices tells the fleet of a browser's device views, and returns its other tabs.
func (h *Hub) showDevices(from *peer, tabs []wire.Tab) []wire.Tab {
	if h.devices != nil {
		h.devices.Show(from.conn, slices.DeleteFunc(slices.Clone(tabs), func(tab wire.Tab) bool { return tab.Device == "" }))
	}
	return slices.DeleteFunc(tabs, func(tab wire.Tab) bool { return tab.Device != "" })
}

// mayReachDevice holds the trust rule for a device: the agent asked for it, holds a note from it, or
// would get the note about what the user has selected there.
func (h *Hub) mayReachDevice(agent wire.Agent, info wire.Session) bool {
	if agent.Android != nil {
		if id, _ := h.devices.Choose(*agent.Android); id == info.ID {
			return true
		}
	}
	route, _ := h.inbox.Route(wire.Note{Project: info.Project}, info.URL) // no route has no recipient
	return h.inbox.Holds(agent.ID, info) || (info.SelectedAt != 0 && slices.Contains(route.Recipients, agent.ID))
}

// withDevices runs the call of an agent that has asked for Android. If the call then finds no
// session, the agent hears what is wrong with adb or the device.
func withDevices[R any](ctx context.Context, h *Hub, agent wire.Agent, call func(context.Context) (R, error)) (R, error) {
	if agent.Android == nil || h.devices == nil {
		return call(ctx)
	}
	_, trouble := h.devices.List(ctx, agent.Android.Adb)
	result, err := call(session.InApp(ctx, agent.Android.Package))
	if wire.Is(err, wire.NoSession) || wire.Is(err, wire.SessionGone) {
		_, unchosen := h.devices.Choose(*agent.Android)
		err = cmp.Or(trouble, unchosen, err)
	}
	return result, err
}

// deviceSource finds a node of a device in a project. s is nil once the device has gone.
func deviceSource(s session.Session, root string, node wire.Node) *wire.Source {
	if device, ok := s.(session.Device); ok {
		return device.Source(root, node)
	}
	return source.Node(root, node)
}
