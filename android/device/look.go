package device

import (
	"cmp"
	"context"
	"strings"

	"layoutdelta/android/device/screen"
	"layoutdelta/bridge/wire"
)

// wanted says what to read of a screen.
type wanted struct {
	// app is the package that must be in front; "" if any will do.
	app     string
	picture bool
	// atRest lifts the live edits.
	atRest bool
}

// sight is a screen with what came with it. It does not change once it is stored.
type sight struct {
	*screen.Screen
	project string
	// live is set when the agent library gave it.
	live bool
	// read is a digest of the reading, and tree one that also covers the refs.
	read, tree string
	picture    picture
}

// picture is the last one taken, which is of its sight's moment only if that was asked to have one.
type picture struct {
	digest string
	data   []byte
	// of is the digest of the reading that it was taken with.
	of string
}

// look reads the screen.
func (d *Device) look(ctx context.Context, want wanted) (*sight, error) {
	release, err := d.take(ctx)
	if err != nil {
		return nil, err
	}
	defer release()
	seen, err := d.read(ctx, want)
	if err != nil {
		return nil, err
	}
	d.latest.Store(seen)
	return seen, checkApp(want.app, seen.Package)
}

func checkApp(wanted, front string) error {
	if wanted != "" && front != wanted {
		return wire.Fail(wire.WrongApp, "open it on the device, or change LD_ANDROID_PACKAGE", "the app in front is %.100q, not %q", front, wanted)
	}
	return nil
}

func (d *Device) read(ctx context.Context, want wanted) (*sight, error) {
	if d.agent != nil {
		// An app that has ended or gone behind another is no failure: what is in front is read instead.
		if seen, err := d.askAgent(ctx, want); seen != nil || d.agent != nil || ctx.Err() != nil {
			return seen, err
		}
	}
	front, err := d.front(ctx)
	if err != nil {
		return nil, err
	}
	// Another app's screen is not even read.
	if err := checkApp(want.app, cmp.Or(front.app, want.app)); err != nil {
		return nil, err
	}
	if front.socket != "" {
		if err := d.meetAgent(ctx, front); err != nil {
			return nil, err
		}
	}
	if d.agent != nil {
		if seen, err := d.askAgent(ctx, want); seen != nil || err != nil {
			return seen, err
		}
	}
	return d.dump(ctx, front, want)
}

// build makes a sight of the reading whose digest is read. It is parsed only if it differs from the last.
func (d *Device) build(origin screen.Origin, read string, parse func() (*screen.Reading, error)) (*sight, error) {
	origin.Model = d.about.Model
	seen, reading := sight{}, (*screen.Reading)(nil)
	if before := d.latest.Load(); before != nil {
		seen = *before
	}
	same := seen.Screen != nil && seen.read == read && seen.Origin == origin
	if same {
		reading = seen.Reading
	} else if parsed, err := parse(); err == nil {
		reading = parsed
	} else {
		return nil, err
	}
	d.files.keepFor(origin.Run)
	project := d.owner(origin.Package, reading)
	if same && project == seen.project {
		return &seen, nil
	}
	built, err := screen.Build(reading, origin, d.files.mine(project, reading), seen.Screen)
	if err != nil {
		return nil, err
	}
	var refs strings.Builder
	for _, n := range built.Nodes {
		refs.WriteString(n.Ref)
	}
	return &sight{Screen: built, project: project, read: read, tree: screen.Digest([]byte(read + project + refs.String())), picture: seen.picture}, nil
}

// Capture returns the screen for the device view, without the parts that it has already.
func (d *Device) Capture(ctx context.Context, query wire.CaptureQuery) (wire.Capture, error) {
	seen, err := d.look(ctx, wanted{app: query.Package, picture: true})
	if err != nil {
		return wire.Capture{}, err
	}
	capture := wire.Capture{Page: seen.Page(), Project: seen.project, Tree: seen.tree, Live: seen.live, Shown: seen.Overrides()}
	var known *screen.Screen
	if before := d.captured.Swap(seen); before != nil && before.tree == query.Tree {
		known = before.Screen
	}
	if query.Tree != seen.tree {
		capture.Refs, capture.Parts = seen.Parts(known)
	}
	if !seen.live {
		capture.Limits = append(capture.Limits, *errNoAgent)
	}
	for _, limit := range seen.Limits {
		capture.Limits = append(capture.Limits, *wire.Fail(wire.Unsupported, "", "%.300s", limit))
	}
	if seen.Secure {
		capture.Limits = append(capture.Limits, *errSecure)
		return capture, nil
	}
	if capture.Picture = seen.picture.digest; capture.Picture != query.Picture {
		image, err := seen.image(seen.Whole())
		capture.Image = "data:" + image.MIME + ";base64," + image.Base64
		return capture, err
	}
	return capture, nil
}

var (
	errNoAgent = wire.Fail(wire.NoAgent, "add dev.layoutdelta:agent as a debugImplementation, for source lines and live edits", "the app runs no agent")
	errSecure  = wire.Fail(wire.SecureWindow, "leave FLAG_SECURE out of debug builds; the tree can still be read", "the window is secure, so it has no picture")
)
