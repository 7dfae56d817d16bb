// Package hub is the one process that owns all state. It answers agents and browsers on a Unix
// socket, and serves the demo on loopback.
package hub

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"runtime/debug"
	"sync"
	"time"

	"github.com/gorilla/mux"

	"layoutdelta/bridge/access"
	"layoutdelta/bridge/artifacts"
	"layoutdelta/bridge/browser"
	"layoutdelta/bridge/doctor"
	"layoutdelta/bridge/inbox"
	"layoutdelta/bridge/session"
	"layoutdelta/bridge/timeline/live"
	"layoutdelta/bridge/wire"
	"layoutdelta/bridge/wire/link"
)

// Options are what a hub is made of.
type Options struct {
	Home  string
	Build wire.Build
	// Port is the loopback port that the user asked for; 0 if none.
	Port int
	// Idle is how long the hub stays with nobody connected; 0 is for ever.
	Idle      time.Duration
	InboxPath string
	Pictures  artifacts.Pictures
	Demo      http.Handler
	// Render writes a note as an agent would read it.
	Render func(wire.Note) string
	// PrepareWindow readies a browser profile of our own.
	PrepareWindow func() (browser.Window, error)
	// Script returns one of the extension's built scripts.
	Script func(name string) ([]byte, error)
	// MCP serves MCP over HTTP, once the user has turned that on.
	MCP http.Handler
	// Starting is called once no other hub can run, before any client is answered.
	Starting func()
	// Android is the way to devices.
	Android Android
	// Ready is called once the hub answers.
	Ready func(wire.Status)
}

// Hub is a running hub.
type Hub struct {
	Options
	// life ends when the hub leaves, and with it all work that no call is waiting for.
	life     context.Context
	leave    context.CancelFunc
	routes   map[string]route
	inbox    *inbox.Inbox
	sessions *session.Registry
	fleet    *browser.Fleet
	web      *web
	measures *measures
	doors    *access.Doors
	counts   *doctor.Counts
	// forVisitors holds the methods that a paired browser may call.
	forVisitors map[string]bool
	sources     sources
	devices     session.Fleet
	// timelines holds the recordings.
	timelines *live.Manager
	// opening keeps two callers from starting two windows, and guards display.
	opening sync.Mutex
	display []string

	mu       sync.Mutex // guards the fields below; never held while calling the inbox
	peers    map[*peer]bool
	waits    map[string]context.CancelFunc // by call
	busy     int                           // work that a newer build must not cut short
	replaced bool
	idle     *time.Timer
	rest     *time.Timer
}

// Run serves until ctx ends, the user stops the hub, a newer build replaces it, or it has been idle.
func Run(ctx context.Context, options Options) error {
	dir, err := link.RunDir(options.Home)
	if err != nil {
		return wire.Fail(wire.HubUnreachable, "set LD_HOME to a folder that you can write to", "%v", err)
	}
	// A client that checks for a hub holds the lock for an instant.
	lockCtx, cancel := context.WithTimeout(ctx, 200*time.Millisecond)
	defer cancel()
	lock := link.HubLock(dir)
	if _, err := lock.TryLockContext(lockCtx, 2*time.Millisecond); errors.Is(err, context.DeadlineExceeded) {
		return ErrRunning
	} else if err != nil {
		return err
	}
	defer lock.Close()

	h := &Hub{Options: options, routes: map[string]route{}, peers: map[*peer]bool{}, waits: map[string]context.CancelFunc{}}
	h.counts, h.forVisitors = doctor.LoadCounts(options.Home), map[string]bool{}
	h.rest = time.AfterFunc(restTime, func() { h.counts.Save(); debug.FreeOSMemory() })
	defer h.counts.Save()
	defer h.rest.Stop()
	if h.doors, err = access.Load(options.Home); err != nil {
		return err
	}
	options.Starting()
	h.life, h.leave = context.WithCancel(ctx)
	defer h.leave()
	if h.inbox, err = inbox.Open(options.InboxPath, watcher{h}); err != nil {
		return err
	}
	defer h.part()
	defer h.inbox.Close()
	h.sessions, h.measures, h.web = session.NewRegistry(h.mayReach), newMeasures(), newWeb(options.Demo, h.serveMCP, h.acceptVisitor)
	defer h.web.close()
	h.routeAgents()
	h.routeBrowsers()
	h.routeLayout()
	h.routeDevices()
	h.routeSources()
	h.routeControl()
	defer h.routePages()()
	defer h.routeTimelines()()
	if err := h.resumeMeasures(); err != nil {
		return err
	}

	listener, err := link.Listen(dir)
	if err != nil {
		return wire.Fail(wire.HubUnreachable, "", "the hub's socket could not be opened: %v", err)
	}
	h.routeDoors()
	h.routeChecks()
	_, _ = h.web.listen(cmp.Or(h.doors.State().Port, options.Port)) // a taken port stops nothing; status reports it
	router := mux.NewRouter()
	router.HandleFunc("/rpc", h.accept).Methods(http.MethodGet)
	server := &http.Server{Handler: router, ReadHeaderTimeout: headerTimeout}
	defer server.Close()
	go func() { _ = server.Serve(listener) }()
	h.mu.Lock()
	h.review()
	h.mu.Unlock()
	options.Ready(h.status(nil))
	<-h.life.Done()
	h.sayFarewell()
	return nil
}

// ErrRunning is what Run returns when another hub has the same home.
var ErrRunning = wire.Fail(wire.BadInput, "run `layout-delta stop` first", "a hub is already running")
