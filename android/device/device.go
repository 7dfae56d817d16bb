package device

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"layoutdelta/android/adb"
	"layoutdelta/android/device/screen"
	"layoutdelta/bridge/session"
	"layoutdelta/bridge/wire"
)

// Device is one phone or emulator, as a session.
type Device struct {
	fleet *Fleet
	adb   adb.Server
	about wire.Device
	// latest is the screen as it was last read; nil before the first time.
	latest atomic.Pointer[sight]
	// captured is the screen that a view was given last.
	captured atomic.Pointer[sight]

	// turn is held while the screen is read or edited, since uiautomator cannot run twice at once.
	// It guards agent and files.
	turn  chan struct{}
	agent *agent
	files sourceFiles
	// foldable is set once screencap has said that there are several displays.
	foldable atomic.Bool

	// touching keeps gestures in order.
	touching sync.Mutex
	filming  sync.Mutex // guards film
	film     *film
}

var _ session.Device = (*Device)(nil)

func newDevice(f *Fleet, client adb.Server, about wire.Device) *Device {
	return &Device{fleet: f, adb: client, about: about, turn: make(chan struct{}, 1)}
}

func (d *Device) take(ctx context.Context) (release func(), err error) {
	select {
	case d.turn <- struct{}{}:
		return func() { <-d.turn }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// rest lets go of the app, which then takes back every live edit.
func (d *Device) rest() {
	d.turn <- struct{}{}
	defer func() { <-d.turn }()
	d.dropAgent()
}

// run runs a shell command, giving it that long.
func (d *Device) run(ctx context.Context, limit time.Duration, command string) (adb.Result, error) {
	timed, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	result, err := d.adb.Run(timed, d.about.Serial, command)
	if _, coded := errors.AsType[*wire.Error](err); err != nil && !coded && ctx.Err() == nil {
		err = wire.Fail(wire.LinkStalled, "plug it in again, or run `adb reconnect`", "the link to device %q has stalled: %v", d.about.Serial, err)
	}
	return result, err
}

// Info describes the device, and the app that it showed last.
func (d *Device) Info() wire.Session {
	view := d.fleet.viewOf(d.about.Session)
	info := wire.Session{ID: d.about.Session, Kind: wire.AndroidDevice, URL: wire.AndroidScheme, Title: d.about.Model, SelectedAt: view.SelectedAt, ActiveAt: view.ActiveAt}
	if seen := d.latest.Load(); seen != nil {
		info.URL, info.Project = seen.Page().URL, seen.project
	}
	return info
}

// Selection is what the user has selected in the device view.
func (d *Device) Selection(ctx context.Context) (wire.Pick, error) {
	view := d.fleet.viewOf(d.about.Session)
	if view.Device == "" {
		return wire.Pick{}, wire.Fail(wire.NoSelection, "call open_window, and ask the user to click an element", "the device view is not open")
	}
	pick, err := wire.TabSelection.Call(ctx, view.worker, wire.TabRef{Tab: view.ID})
	for i, target := range pick.Targets {
		pick.Targets[i].Lookup = &wire.Lookup{Source: d.Source(view.Served, target.Node)}
	}
	return pick, err
}

// ask answers a question from the screen as it is now.
func ask[Q, R any](ctx context.Context, d *Device, answer func(*screen.Screen, Q) (R, error), query Q) (result R, err error) {
	seen, err := d.look(ctx, wanted{app: session.App(ctx)})
	if err != nil {
		return result, err
	}
	return answer(seen.Screen, query)
}

// Tree returns the layout tree.
func (d *Device) Tree(ctx context.Context, query wire.SnapshotQuery) (wire.Tree, error) {
	return ask(ctx, d, (*screen.Screen).Tree, query)
}

// Map lists what a person would meet on the screen.
func (d *Device) Map(ctx context.Context, query wire.MapQuery) (wire.PageMap, error) {
	return ask(ctx, d, (*screen.Screen).Map, query)
}

// Search finds nodes on the screen.
func (d *Device) Search(ctx context.Context, query wire.SearchQuery) (wire.Matches, error) {
	return ask(ctx, d, (*screen.Screen).Search, query)
}

// Inspect describes one node.
func (d *Device) Inspect(ctx context.Context, query wire.InspectQuery) (wire.Inspection, error) {
	return ask(ctx, d, (*screen.Screen).Inspect, query)
}

// Survey measures the screen with every live edit lifted. It fails until the locators' app is in front.
func (d *Device) Survey(ctx context.Context, query wire.SurveyQuery) (wire.Survey, error) {
	want := wanted{app: session.App(ctx), atRest: true}
	if len(query.Locators) > 0 {
		want.app = query.Locators[0].Shape
	}
	seen, err := d.look(ctx, want)
	if err != nil {
		return wire.Survey{}, err
	}
	return seen.Survey(query)
}

// Keep says that an app is never restarted under the user.
func (d *Device) Keep(context.Context) (wire.Reason, error) { return wire.NeedsRebuild, nil }

// Reload refuses: only a new build changes an app.
func (d *Device) Reload(context.Context) error {
	return wire.Fail(wire.Unsupported, "build and install the app", "a device has no page to reload")
}

// Served refuses, as Reload does.
func (d *Device) Served(ctx context.Context) (string, error) { return "", d.Reload(ctx) }
