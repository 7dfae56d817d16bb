package device

import (
	"cmp"
	"context"
	"time"

	"layoutdelta/android/device/screen"
	"layoutdelta/bridge/session"
	"layoutdelta/bridge/wire"
)

const (
	// swipeMs is slow enough for a list to stop near where the finger does.
	swipeMs = 800
	// swipeReach is the share of a box that a swipe crosses at most, keeping off the system's edge gestures.
	swipeReach = 0.7
	waitLook   = 100 * time.Millisecond
)

// Act does one thing with a finger or the keys.
func (d *Device) Act(ctx context.Context, action wire.Action) (deed wire.Deed, err error) {
	switch action.Verb {
	case wire.Pause:
		return d.wait(ctx, action)
	case wire.Click, wire.TypeText, wire.Keydown, wire.Scroll, wire.Drag:
	default:
		return deed, wire.Fail(wire.Unsupported, "use click, type, keydown, scroll, drag or wait", "a device cannot %s", action.Verb)
	}
	// Bad text is refused before anything is touched.
	keys, err := keystrokes(action.Text, action.Key)
	if err != nil {
		return deed, err
	}
	seen, err := d.look(ctx, wanted{app: session.App(ctx)})
	if err != nil {
		return deed, err
	}
	area := seen.Whole()
	if action.Selector != "" {
		n, err := seen.One(action.Selector)
		if err != nil {
			return deed, err
		}
		if deed.Target, area = new(seen.Target(n)), seen.Aim(n); deed.Target.Obstacle != nil {
			if action.Verb != wire.Scroll || area.W == 0 {
				return deed, nil
			}
			deed.Target.Obstacle = nil // a list scrolls under a button too
		}
	}
	touch := wire.Gesture{X: area.At(wire.CenterX), Y: area.At(wire.CenterY)}
	switch action.Verb {
	case wire.Drag:
		touch.Dx, touch.Dy, touch.Ms = action.Dx, action.Dy, swipeMs
	case wire.Scroll:
		within := func(by, room float64) float64 { return max(-room*swipeReach, min(-by, room*swipeReach)) }
		if touch.Dx, touch.Dy = within(action.Dx, area.W), within(action.Dy, area.H); touch.Dx == 0 && touch.Dy == 0 {
			return deed, nil // the target is in view already
		}
		touch.X, touch.Y, touch.Ms = touch.X-touch.Dx/2, touch.Y-touch.Dy/2, swipeMs
	}
	// Keys go to the field that has the focus, and a tap gives it to a named one.
	typing := action.Verb == wire.TypeText || action.Verb == wire.Keydown
	if !typing || (deed.Target != nil && deed.Target.Role == "textbox") {
		_, err = d.Gesture(ctx, touch)
	} else if deed.Target != nil {
		err = wire.Fail(wire.BadInput, "name a text field, or no selector for the focused one", "%s takes no keys", deed.Target.Ref)
	}
	if err == nil && action.Verb == wire.TypeText && deed.Target != nil {
		err = d.press(ctx, erasing(*deed.Target))
	}
	if err == nil && typing {
		err = d.press(ctx, keys)
	}
	return deed, err
}

// wait waits for a selector or a text to be on the screen or, with neither, for some time.
func (d *Device) wait(ctx context.Context, action wire.Action) (wire.Deed, error) {
	query := wire.SearchQuery{Mode: wire.BySelector, Query: action.Selector}
	if action.Text != "" {
		query = wire.SearchQuery{Mode: wire.ByText, Query: action.Text}
	} else if action.Selector == "" {
		pause(ctx, time.Duration(action.Ms)*time.Millisecond)
		return wire.Deed{}, ctx.Err()
	}
	limit := time.Duration(action.Ms) * time.Millisecond
	for deadline := time.Now().Add(limit); ; {
		found, err := ask(ctx, d, (*screen.Screen).Search, query)
		if len(found.Matches) > 0 {
			return wire.Deed{Target: &found.Matches[0].Item}, nil
		}
		// A screen that is moving, or another app's, may be on its way to the one awaited.
		passing := err == nil || wire.Is(err, wire.ScreenUnread) || wire.Is(err, wire.WrongApp)
		if !passing || time.Now().After(deadline) || !pause(ctx, waitLook) {
			return wire.Deed{}, cmp.Or[error](err, wire.Fail(wire.TimedOut, "call page_map to see what is there", "%.80q did not appear within %v", query.Query, limit))
		}
	}
}
