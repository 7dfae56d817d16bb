package browser

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"sync"
	"time"

	"layoutdelta/bridge/wire"
)

const (
	maxHappenings = 200
	maxRequests   = 2000
	// startTime is how long a navigation that a page has asked for may take to start.
	startTime = 250 * time.Millisecond
	// imageTime is how long a parsed page's images and frames are waited for.
	imageTime = 2 * time.Second
)

type listener func(method string, params json.RawMessage)

// journal follows a page through the debugger's events.
type journal struct {
	// turns holds a token while an action runs.
	turns chan struct{}
	// camera is held while filming is started or stopped, and guards viewers.
	camera  sync.Mutex
	viewers int

	mu      sync.Mutex // guards the fields below
	changed chan struct{}
	// topFrame is the debugger's id for it; empty if no other frame's events arrive.
	topFrame   string
	listeners  map[*listener]bool
	happenings []wire.Happening
	heard      int
	// since is the Unix millisecond before which the console's messages are only its history.
	since    int64
	requests map[string]int64
	boot     time.Time
	loading  loading
	crashed  bool
	dialog   *dialog
	actor    *actor
	// unattended answers the dialogs that open outside any action, in a page that no person sees.
	unattended wire.Caller
}

// actor is the agent whose turn it is.
type actor struct {
	name   string
	action wire.Action
	// devtools is nil if the debugger could not be attached.
	devtools wire.Caller
}

// loading is how far the top frame has got. The counts only grow.
type loading struct {
	starts, commits   int
	busy              bool
	requested, parsed time.Time
}

func newJournal() *journal {
	return &journal{turns: make(chan struct{}, 1), changed: make(chan struct{}), listeners: map[*listener]bool{}, requests: map[string]int64{}}
}

// change runs edit under the lock, and wakes whoever waits for a load.
func (j *journal) change(edit func()) {
	j.mu.Lock()
	defer j.mu.Unlock()
	edit()
	close(j.changed)
	j.changed = make(chan struct{})
}

// note adds a happening, which is now unless it has a time. The caller holds mu.
func (j *journal) note(h wire.Happening) {
	const longest = 1000
	h.Text, h.URL = h.Text[:min(len(h.Text), longest)], h.URL[:min(len(h.URL), longest)]
	h.At = cmp.Or(h.At, time.Now().UnixMilli())
	for i := j.heard; i < len(j.happenings); i++ {
		if old := &j.happenings[i]; old.Kind == h.Kind && old.Text == h.Text && old.URL == h.URL && old.Line == h.Line && old.Detail == h.Detail {
			old.At, old.Repeats = h.At, old.Repeats+1
			return
		}
	}
	if len(j.happenings) == maxHappenings {
		// What has been told goes first. Of a flood, the start says most.
		drop := 0
		if j.heard == 0 {
			drop = maxHappenings / 2
		}
		j.happenings, j.heard = slices.Delete(j.happenings, drop, drop+1), max(0, j.heard-1)
	}
	j.happenings = append(j.happenings, h)
}

// Happenings returns those from a Unix millisecond on.
func (j *journal) Happenings(since int64) []wire.Happening {
	j.mu.Lock()
	defer j.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(j.happenings), func(h wire.Happening) bool { return h.At < since })
}

// Unheard returns the happenings that it has not returned before.
func (j *journal) Unheard() []wire.Happening {
	j.mu.Lock()
	defer j.mu.Unlock()
	unheard := slices.Clone(j.happenings[j.heard:])
	j.heard = len(j.happenings)
	return unheard
}

// Pending counts the requests that began from a Unix millisecond on, and have not ended.
func (j *journal) Pending(since int64) (count int) {
	j.mu.Lock()
	defer j.mu.Unlock()
	for _, began := range j.requests {
		if began >= since {
			count++
		}
	}
	return count
}

// Boot is when the browser's steady clock read 0, as the last request gave it.
func (j *journal) Boot() time.Time {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.boot
}

func (j *journal) listen(hear listener) (stop func()) {
	j.change(func() { j.listeners[&hear] = true })
	return func() { j.change(func() { delete(j.listeners, &hear) }) }
}

// hear takes in one of the debugger's events.
func (j *journal) hear(method string, params json.RawMessage) {
	var listeners []*listener
	j.change(func() {
		j.read(method, params)
		listeners = slices.Collect(maps.Keys(j.listeners))
	})
	for _, hear := range listeners {
		(*hear)(method, params)
	}
}

var errCrashed = wire.Fail(wire.PageCrashed, "call page_reload", "the page has crashed")

// trouble is why the page is known to be unable to answer.
func (j *journal) trouble() error {
	j.mu.Lock()
	defer j.mu.Unlock()
	switch {
	case j.crashed:
		return errCrashed
	case j.dialog != nil:
		return wire.Fail(wire.PageBusy, "call page_action with action wait, and with accept to answer yes", "the page is showing a dialog")
	}
	return nil
}

func (j *journal) progress() (loading, <-chan struct{}) {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.loading, j.changed
}

// awaitLoad waits for a navigation that began after before, if one did, and says whether it ended.
func (j *journal) awaitLoad(ctx context.Context, before loading, limit time.Duration) (loaded bool) {
	end := time.Now().Add(limit)
	for {
		now, changed := j.progress()
		until, busy := end, now.busy && (now.starts > before.starts || now.commits > before.commits)
		if !busy {
			until = now.requested.Add(startTime)
		} else if !now.parsed.IsZero() {
			until = now.parsed.Add(imageTime)
		}
		if !time.Now().Before(until) || !time.Now().Before(end) {
			return !busy
		}
		select {
		case <-changed:
		case <-time.After(time.Until(until)):
		case <-ctx.Done():
			return false
		}
	}
}
