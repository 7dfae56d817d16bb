package browser

import (
	"context"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"layoutdelta/bridge/session"
	"layoutdelta/bridge/system"
	"layoutdelta/bridge/wire"
)

const (
	// A browser stays this long with no agent of its project connected: enough for an MCP server to
	// restart, or for the next call from a shell.
	restartTime = time.Minute
	shellTime   = 15 * time.Minute
	sweepTime   = 10 * time.Second
)

// FleetOptions are what a Fleet is made of.
type FleetOptions struct {
	// Profiles is a folder for the launched browsers' profiles, and for nothing else.
	Profiles string
	Sessions *session.Registry
	// Script returns one of the extension's built scripts.
	Script func(name string) ([]byte, error)
	// Agents lists those that are connected.
	Agents func() []wire.Agent
}

// Fleet holds the browsers that the hub has launched or attached to, and the debugger's state in the user's tabs.
type Fleet struct {
	FleetOptions
	closing sync.WaitGroup

	mu      sync.Mutex // guards the fields below
	remotes map[*remote]bool
	relays  map[string]*relay // by session id
}

// NewFleet returns a Fleet that sweeps away unused browsers until ctx ends, starting with those that
// an earlier hub left.
func NewFleet(ctx context.Context, options FleetOptions) *Fleet {
	f := &Fleet{FleetOptions: options, remotes: map[*remote]bool{}, relays: map[string]*relay{}}
	left, _ := os.ReadDir(f.Profiles) // it is made by the first launch
	go func() {
		for _, entry := range left {
			profile := filepath.Join(f.Profiles, entry.Name())
			if err := system.KillStartedWith(ctx, profileFlag(profile)); err != nil {
				log.Printf("reaping a browser: %v", err)
			}
			removeProfile(profile)
		}
		for sleep(ctx, sweepTime) == nil {
			f.sweep()
		}
	}()
	return f
}

func (f *Fleet) all() []*remote {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Collect(maps.Keys(f.remotes))
}

func (f *Fleet) sweep() {
	agents := f.Agents()
	for _, r := range f.all() {
		if !slices.ContainsFunc(agents, r.admit) && r.abandoned() {
			r.conn.Close()
		}
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	for id, r := range f.relays {
		if f.Sessions.Get(id) == nil && r.mu.TryLock() {
			if r.users == 0 {
				delete(f.relays, id)
			}
			r.mu.Unlock()
		}
	}
}

// Refresh reads the titles of an agent's pages, whose changes no browser announces. A browser that
// does not answer keeps those it had.
func (f *Fleet) Refresh(ctx context.Context, agent wire.Agent) {
	ctx, cancel := context.WithTimeout(ctx, stuckTime)
	defer cancel()
	for _, r := range f.all() {
		var list struct{ TargetInfos []targetInfo }
		if !r.admit(agent) || r.browser().Call(ctx, "Target.getTargets", nil, &list) != nil {
			continue
		}
		for _, info := range list.TargetInfos {
			r.mu.Lock()
			t := r.targets[info.TargetID]
			r.mu.Unlock()
			if t != nil && isWeb(info.URL) {
				t.describe(info)
			}
		}
	}
}

// Close ends every launched browser, lets go of the attached ones, and waits until that is done.
func (f *Fleet) Close() {
	for _, r := range f.all() {
		r.conn.Close()
	}
	f.closing.Wait()
}

func (f *Fleet) relayOf(id string) *relay {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.relays[id] == nil {
		f.relays[id] = &relay{journal: newJournal()}
	}
	return f.relays[id]
}

// Hear takes in an event that a profile's worker has relayed.
func (f *Fleet) Hear(profile string, event wire.TabEvent) {
	f.relayOf(TabID(profile, event.Tab)).journal.hear(event.Method, event.Params)
}
