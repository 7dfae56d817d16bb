package hub

import (
	"context"
	"time"

	"layoutdelta/bridge/wire"
)

const (
	pingTime = 3 * time.Second
	// unheardTime bounds one wait, so that whoever asks can check that it is still wanted.
	unheardTime = 5 * time.Second
)

func (h *Hub) routeChecks() {
	handle(h, wire.CheckBrowsers, func(ctx context.Context, _ *peer, _ wire.None) (checkup wire.Checkup, _ error) {
		ctx, cancel := context.WithTimeout(ctx, pingTime)
		defer cancel()
		for _, p := range h.browsers() {
			if version, err := wire.Ping.Call(ctx, p.conn, wire.None{}); err == nil {
				checkup.Versions = append(checkup.Versions, version.Text)
			} else {
				checkup.Silent++
			}
		}
		checkup.Counts = h.counts.String()
		return checkup, nil
	})
	handle(h, wire.AwaitUnheard, func(ctx context.Context, _ *peer, query wire.UnheardQuery) (wire.Unheard, error) {
		ctx, cancel := context.WithTimeout(ctx, unheardTime)
		defer cancel()
		return wire.Unheard{ChangedAt: h.inbox.Unheard(ctx, query)}, nil
	})
}
