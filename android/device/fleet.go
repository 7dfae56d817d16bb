// Package device makes sessions of Android devices. It reads a screen through the agent library if
// the app has it, and otherwise through uiautomator and screencap.
package device

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"layoutdelta/android/adb"
	"layoutdelta/bridge/session"
	"layoutdelta/bridge/wire"
)

const (
	// patience is how long a device has to answer before its link counts as stalled.
	patience  = 8 * time.Second
	retryTime = 500 * time.Millisecond
)

// Fleet follows the devices of every adb server that it has been asked about.
type Fleet struct {
	life     context.Context
	sessions *session.Registry
	agents   func() []wire.Agent
	patience time.Duration

	mu      sync.Mutex // guards the maps; never held while calling the registry or a device
	servers map[int]*server
	views   map[wire.Caller][]wire.Tab
}

// server is one adb server. Its fields but starting are guarded by the fleet's mu.
type server struct {
	starting sync.Mutex
	// tracked closes once the devices are known; it is replaced when the server ends.
	tracked chan struct{}
	listed  []wire.Device
	ready   map[string]*Device // by session id
}

// NewFleet returns a fleet that puts its devices into sessions until life ends.
func NewFleet(life context.Context, sessions *session.Registry, agents func() []wire.Agent) *Fleet {
	return &Fleet{life: life, sessions: sessions, agents: agents, patience: patience, servers: map[int]*server{}, views: map[wire.Caller][]wire.Tab{}}
}

// List starts adb's server if need be, and returns its devices.
func (f *Fleet) List(ctx context.Context, way wire.Adb) (wire.Devices, error) {
	f.mu.Lock()
	s := f.servers[way.Port]
	if s == nil {
		s = &server{tracked: make(chan struct{})}
		f.servers[way.Port] = s
		go f.follow(adb.Server(way), s)
	}
	tracked := s.tracked
	f.mu.Unlock()
	select {
	case <-tracked:
	default:
		s.starting.Lock()
		err := adb.Server(way).Start(f.life)
		s.starting.Unlock()
		if err != nil {
			return wire.Devices{}, err
		}
	}
	select {
	case <-tracked:
	case <-ctx.Done():
		return wire.Devices{}, ctx.Err()
	case <-time.After(patience):
		return wire.Devices{}, wire.Fail(wire.NoAdb, "run `adb kill-server`, and try again", "what listens on port %d does not list devices", way.Port)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	return wire.Devices{Devices: s.listed}, nil
}

// follow connects again whenever the server is back. It starts none, since the user may have stopped it.
func (f *Fleet) follow(client adb.Server, s *server) {
	for {
		known := false
		_ = client.Track(f.life, func(listed []adb.Listed) {
			if f.update(client, s, listed); !known {
				known = true
				close(s.tracked)
			}
		}) // List says why to whoever asks
		if known {
			f.mu.Lock()
			s.tracked = make(chan struct{})
			f.mu.Unlock()
			f.update(client, s, nil)
		}
		if !pause(f.life, retryTime) {
			return
		}
	}
}

// update is called by one goroutine for each server.
func (f *Fleet) update(client adb.Server, s *server, listed []adb.Listed) {
	var all []wire.Device
	ready := map[string]*Device{}
	for _, one := range listed {
		sum := sha256.Sum256(fmt.Appendf(nil, "%d/%s", client.Port, one.Serial))
		about := wire.Device{Session: "d" + strings.ToLower(base32.StdEncoding.EncodeToString(sum[:])[:5]), Serial: one.Serial, Model: one.Model, Trouble: troubleOf(one)}
		if all = append(all, about); about.Trouble != nil {
			continue
		}
		if ready[about.Session] = s.ready[about.Session]; ready[about.Session] == nil {
			ready[about.Session] = newDevice(f, client, about)
			f.sessions.Put(ready[about.Session])
		}
	}
	f.mu.Lock()
	before := s.ready
	s.listed, s.ready = all, ready
	f.mu.Unlock()
	for id, d := range before {
		if ready[id] == nil {
			f.sessions.Remove(d)
			go d.rest()
		}
	}
}

func troubleOf(d adb.Listed) *wire.Error {
	switch d.State {
	case "device":
		return nil
	case "unauthorized", "authorizing":
		return wire.Fail(wire.Unauthorized, "unlock it, and allow USB debugging in its dialog", "device %q has not allowed this computer", d.Serial)
	case "no permissions":
		return wire.Fail(wire.Unauthorized, "add a udev rule for it, or join the plugdev group", "this user may not open device %q", d.Serial)
	}
	return wire.Fail(wire.LinkStalled, "wait for it to start, plug it in again, or run `adb reconnect`", "device %q is %s", d.Serial, d.State)
}

// Choose returns the device named, else the only one that can be used, else the one that the user
// picked last. A device in trouble hides no other.
func (f *Fleet) Choose(wish wire.Android) (string, error) {
	f.mu.Lock()
	var listed []wire.Device
	if s := f.servers[wish.Adb.Port]; s != nil {
		listed = s.listed
	}
	f.mu.Unlock()
	meant := slices.DeleteFunc(slices.Clone(listed), func(d wire.Device) bool { return wish.Device != "" && d.Serial != wish.Device })
	usable := slices.DeleteFunc(slices.Clone(meant), func(d wire.Device) bool { return d.Trouble != nil })
	switch {
	case len(meant) == 0 && len(listed) > 0:
		return "", wire.Fail(wire.NoDevice, "set LD_DEVICE to one of "+serials(listed), "device %q is not connected", wish.Device)
	case len(meant) == 0:
		return "", wire.Fail(wire.NoDevice, "plug in a phone with USB debugging on, or start an emulator", "no Android device is connected")
	case len(usable) == 0:
		return "", meant[0].Trouble
	}
	picked := func(d wire.Device) int64 { return f.viewOf(d.Session).ActiveAt }
	last := slices.MaxFunc(usable, func(a, b wire.Device) int { return cmp.Compare(picked(a), picked(b)) })
	if len(usable) > 1 && picked(last) == 0 {
		return "", wire.Fail(wire.SeveralDevices, "call open_window so that the user picks one, or set LD_DEVICE", "there are several devices: %s", serials(usable))
	}
	return last.Session, nil
}

func serials(devices []wire.Device) string {
	var quoted []string
	for _, d := range devices {
		quoted = append(quoted, fmt.Sprintf("%q", d.Serial))
	}
	return strings.Join(quoted, ", ")
}

// Show takes in a browser's device views. A device that nobody looks at any more loses its live edits.
func (f *Fleet) Show(worker wire.Caller, views []wire.Tab) {
	f.mu.Lock()
	before := f.views[worker]
	if f.views[worker] = views; len(views) == 0 {
		delete(f.views, worker)
	}
	f.mu.Unlock()
	for _, tab := range before {
		if d, ok := f.sessions.Get(tab.Device).(*Device); ok && f.viewOf(tab.Device).Device == "" {
			go d.rest()
		}
	}
}

// view is a tab that shows a device.
type view struct {
	wire.Tab
	worker wire.Caller
}

// viewOf returns the view of a device that the user was in last; the zero view if there is none.
func (f *Fleet) viewOf(id string) (last view) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for worker, tabs := range f.views {
		for _, tab := range tabs {
			if tab.Device == id && (last.Device == "" || max(tab.SelectedAt, tab.ActiveAt) > max(last.SelectedAt, last.ActiveAt)) {
				last = view{tab, worker}
			}
		}
	}
	return last
}

func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
