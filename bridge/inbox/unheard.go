package inbox

import (
	"context"
	"slices"

	"layoutdelta/bridge/wire"
)

// Unheard waits for a queued note that an agent of a project could take, and that none is waiting
// for. It takes nothing. It returns when the newest such note changed; zero if ctx ends first.
func (in *Inbox) Unheard(ctx context.Context, query wire.UnheardQuery) int64 {
	for {
		in.mu.Lock()
		var newest int64
		agents, changed := in.agents(), in.changed
		for _, r := range in.open {
			takers := recipients(r.Note, agents)
			ours := slices.ContainsFunc(takers, func(a wire.Agent) bool { return a.Project == query.Project })
			heard := slices.ContainsFunc(takers, func(a wire.Agent) bool { return in.members[a.ID].waits > 0 })
			if r.Note.State == wire.Queued && !r.Note.Held && ours && !heard {
				newest = max(newest, r.Note.ChangedAt)
			}
		}
		in.mu.Unlock()
		if newest > query.Since {
			return newest
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return 0
		}
	}
}
