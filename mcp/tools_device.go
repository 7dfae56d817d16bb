package mcp

import (
	"cmp"
	"context"
	"net/url"
	"strings"
	"time"

	"layoutdelta/bridge/wire"
)

// DeviceView returns the address of the device view and the wish behind it, if that is what was asked
// for: by "android" or "android://PACKAGE", or by no address when there is a standing wish.
func DeviceView(asked string, standing *wire.Android, settings func() *wire.Android) (string, *wire.Android) {
	asked = strings.TrimSpace(asked)
	name, named := strings.CutPrefix(asked, wire.AndroidScheme)
	if !named && asked != "android" && (asked != "" || standing == nil) {
		return "", nil
	}
	wish := *cmp.Or(standing, settings())
	if wish.OpenedAt = time.Now().UnixMilli(); named {
		wish.Package = cmp.Or(strings.Trim(name, "/"), wish.Package)
	}
	address := wire.AndroidScheme + url.PathEscape(wish.Package) + "/"
	if wish.Device != "" {
		address += "?device=" + url.QueryEscape(wish.Device)
	}
	return address, &wish
}

// enterDevice returns the device view's address if open_window asks for that. The agent works on the
// device from then on.
func (s *Server) enterDevice(ctx context.Context, asked string) string {
	address, wish := DeviceView(asked, s.hub.Agent().Android, s.Android)
	if wish != nil {
		s.hub.Introduce(ctx, func(agent *wire.Agent) { agent.Android = wish })
	}
	return address
}

// deviceViewText gives no address, since a browser cannot open the device view by one.
func deviceViewText(showing wire.Showing) string {
	if showing == wire.NoDisplay || showing == wire.NotWanted {
		return `No browser was opened. In one that has the extension, choose "Open an Android device" in the side panel.`
	}
	return "Opened the device view. A plain click selects there."
}
