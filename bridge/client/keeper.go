package client

import (
	"context"
	"encoding/json"
	"sync"
	"time"

	"layoutdelta/bridge/wire"
	"layoutdelta/bridge/wire/link"
)

const (
	// successorTime is how long an older client leaves to the newer one that replaces the hub.
	successorTime = 3 * time.Second
	firstRetry    = 20 * time.Millisecond
	slowestRetry  = 2 * time.Second
	// lookAgain is how soon a client finds a hub that another has started after a stop.
	lookAgain = 250 * time.Millisecond
)

// Keeper keeps a link to the hub open. After a crash it starts a new hub at once; after the user
// has stopped the hub, only on Demand.
type Keeper struct {
	hub    Hub
	demand chan struct{}

	mu        sync.Mutex // guards the fields below
	stopped   bool
	notBefore time.Time
}

// NewKeeper returns a Keeper that does nothing until Run.
func NewKeeper(hub Hub) *Keeper { return &Keeper{hub: hub, demand: make(chan struct{}, 1)} }

// Run hands each new link to use, which returns when the link breaks, and each failure to connect
// to failed. It returns when ctx ends.
func (k *Keeper) Run(ctx context.Context, use func(*link.Socket), failed func(error)) {
	for pause := firstRetry; ctx.Err() == nil; pause = min(2*pause, slowestRetry) {
		k.mu.Lock()
		stopped, yielding := k.stopped, time.Now().Before(k.notBefore)
		k.mu.Unlock()
		connect := k.hub.reach
		if stopped || yielding {
			connect, pause = k.hub.dial, lookAgain
		}
		socket, err := connect(ctx)
		switch {
		case err == nil:
			k.resume()
			release := context.AfterFunc(ctx, func() { _ = socket.Close() })
			use(socket)
			release()
			_ = socket.Close()
			pause = firstRetry
		case !yielding || !wire.Is(err, wire.HubStopped):
			failed(err)
		}
		select {
		case <-k.demand:
		case <-time.After(pause):
		case <-ctx.Done():
		}
	}
}

// Demand says that the hub is needed now.
func (k *Keeper) Demand() {
	k.resume()
	select {
	case k.demand <- struct{}{}:
	default:
	}
}

func (k *Keeper) resume() {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.stopped = false
}

// Hear takes note of a message from the hub if it is the farewell, and reports whether it was.
func (k *Keeper) Hear(method string, params json.RawMessage) bool {
	var farewell wire.Farewell
	if method != wire.Leaving.Name || json.Unmarshal(params, &farewell) != nil {
		return false
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	k.stopped = !farewell.Replaced
	if farewell.Replaced && !k.hub.Build.NewerThan(farewell.Build) {
		k.notBefore = time.Now().Add(successorTime)
	}
	return true
}

// Stopped reports whether the user stopped the hub and nothing has asked for it since.
func (k *Keeper) Stopped() bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.stopped
}
