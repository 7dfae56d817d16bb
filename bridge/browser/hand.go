package browser

import (
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"layoutdelta/bridge/wire"
)

const (
	// stillTime is how long a target that is moving or fading in is waited for.
	stillTime = 1500 * time.Millisecond
	// removeTime is how long after fading out a cover may take to be removed.
	removeTime = 200 * time.Millisecond
	frameTime  = 17 * time.Millisecond
	// quietMs without a change means that a scroll or a resize has ended.
	quietMs   = 40
	dragSteps = 8
)

// hand does one action with the mouse and the keyboard.
type hand struct {
	page
	action wire.Action
	// trusted is false if there is no debugger, and the probe has to mimic the input.
	trusted bool
	deed    wire.Deed
}

var errNoDebugger = wire.Fail(wire.NoDebugger, "use an isolated session, from page_open", "that needs the debugger, which this browser lacks, or another extension's frame keeps from this tab")

func (h *hand) do(ctx context.Context) error {
	a := h.action
	var strokes []stroke
	if a.Key != "" {
		var err error
		if strokes, err = chord(a.Key); err != nil {
			return err
		}
	}
	switch {
	case !h.trusted && a.Verb == wire.ReloadPage:
		return nil // revive has done it
	case !h.trusted && (a.Verb == wire.OpenPage || a.Verb == wire.ResizeView || a.Verb == wire.Drag || (a.Verb == wire.Scroll && a.Selector != "" && (a.Dx != 0 || a.Dy != 0))):
		return errNoDebugger
	case a.Verb == wire.OpenPage || a.Verb == wire.ReloadPage:
		return h.navigate(ctx, a)
	case a.Verb == wire.ResizeView:
		return h.resize(ctx)
	}
	frames, err := h.Frames(ctx)
	if err != nil {
		return err
	}
	var at wire.Aim
	if a.Selector != "" {
		if at, err = h.reach(ctx, frames); err != nil {
			return err
		}
		h.action.Selector = at.Item.Ref
	}
	switch {
	case a.Verb == wire.Scroll:
		return h.scroll(ctx, at)
	case a.Verb == wire.TypeText || a.Verb == wire.Keydown || a.Verb == wire.Choose:
		return h.write(ctx, strokes)
	case !h.trusted:
		return h.mimic(ctx)
	case a.Verb == wire.Click:
		return errors.Join(h.button(ctx, "mousePressed", at.X, at.Y), h.release(ctx, at.X, at.Y))
	case a.Verb == wire.Drag:
		return h.drag(ctx, at)
	}
	return nil // reaching the target has put the pointer on it
}

func (h *hand) mimic(ctx context.Context) error {
	h.deed.Synthetic = true
	_, err := wire.AskMimic.Call(ctx, h.frame(frameOf(h.action.Selector)), h.action)
	return err
}

// aim scrolls to an element and finds a point on it that no frame around it covers.
func (p page) aim(ctx context.Context, query wire.AimQuery, frames []wire.Frame) (wire.Aim, error) {
	at, err := inFrames(ctx, p, query.Selector, func(frame wire.Caller) (wire.Aim, error) {
		return wire.AskAim.Call(ctx, frame, query)
	})
	child := frameOf(at.Item.Ref)
	for _, frame := range slices.Backward(frames) {
		if frame.ID == child && err == nil && at.Item.Obstacle == nil {
			var reached wire.Reached
			reached, err = wire.AskReach.Call(ctx, p.frame(frame.Parent), wire.Reach{Frame: child, X: at.X, Y: at.Y})
			at.Item.Obstacle, child = reached.Obstacle, frame.Parent
		}
	}
	return at, err
}

// reach aims until the target holds still. Moving the pointer there takes a frame of the page's, so
// a second look shows both whether the target moves and whether the hover has covered it.
func (h *hand) reach(ctx context.Context, frames []wire.Frame) (wire.Aim, error) {
	query := wire.AimQuery{Selector: h.action.Selector, Verb: h.action.Verb}
	pointing := h.trusted && slices.Contains([]wire.Verb{wire.Click, wire.Hover, wire.Drag}, query.Verb)
	var last *wire.Aim
	var animatedAt time.Time
	for try, end := 0, time.Now().Add(stillTime); ; try++ {
		at, err := h.aim(ctx, query, frames)
		if err != nil {
			return at, err
		}
		h.deed.Target = &at.Item
		late, box := time.Now().After(end), at.Item.Box
		if at.Animated {
			animatedAt = time.Now()
		}
		// A frame's place is out of date until the scrolling that it asked of its parents has happened.
		unplaced := frameOf(at.Item.Ref) != 0 && try < 2
		// The browser sends input to a frame in another process by where it was last painted.
		arrived := frameOf(at.Item.Ref) == 0 || at.Hovered
		switch {
		case last != nil && query.Verb == wire.Hover && at.Item.Obstacle != nil:
			h.deed.Target = &last.Item // what the hover has shown may cover the target
			return *last, nil
		case at.Item.Obstacle != nil && (late || (time.Since(animatedAt) > removeTime && !unplaced)):
			return at, errHindered
		case at.Item.Obstacle != nil || (unplaced && try == 0):
			last, err = nil, sleep(ctx, frameTime)
		case !pointing || (last != nil && math.Hypot(at.X-last.X, at.Y-last.Y) < 0.5 && arrived):
			return at, nil
		case late && last != nil && arrived && math.Abs(at.X-last.X) < box.W/4 && math.Abs(at.Y-last.Y) < box.H/4:
			return at, nil // it pulses or drifts for ever, and a person would click it all the same
		case late && last != nil:
			at.Item.Obstacle = &wire.Obstacle{Kind: wire.Restless}
			return at, errHindered
		default:
			last, err = &at, h.move(ctx, at.X, at.Y, "none")
		}
		if err != nil {
			return at, err
		}
	}
}

func (h *hand) move(ctx context.Context, x, y float64, button string) error {
	return h.send(ctx, "Input.dispatchMouseEvent", object{"type": "mouseMoved", "x": x, "y": y, "button": button})
}

func (h *hand) button(ctx context.Context, kind string, x, y float64) error {
	return h.send(ctx, "Input.dispatchMouseEvent", object{"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1})
}

// release lets the button go, even if the call has been cancelled. The click may well close the page.
func (h *hand) release(ctx context.Context, x, y float64) error {
	if err := h.button(context.WithoutCancel(ctx), "mouseReleased", x, y); !wire.Is(err, wire.SessionGone) {
		return err
	}
	return nil
}

func (h *hand) drag(ctx context.Context, from wire.Aim) error {
	dx, dy := h.action.Dx, h.action.Dy
	if _, err := wire.AskReach.Call(ctx, h.frame(0), wire.Reach{X: from.X + dx, Y: from.Y + dy}); err != nil {
		return err
	}
	if err := h.button(ctx, "mousePressed", from.X, from.Y); err != nil {
		return err
	}
	var err error
	// The last step is made twice: a drop target needs one move to enter it and one to be over it.
	for step := 1; step <= dragSteps+1 && err == nil; step++ {
		share := float64(min(step, dragSteps)) / dragSteps
		err = h.move(ctx, from.X+dx*share, from.Y+dy*share, "left")
	}
	return errors.Join(err, h.release(ctx, from.X+dx, from.Y+dy))
}

// scroll turns the wheel over the target. With none it moves the page, or if the page does not
// move, whatever is in its middle.
func (h *hand) scroll(ctx context.Context, at wire.Aim) error {
	a := h.action
	if a.Dx == 0 && a.Dy == 0 {
		return nil
	}
	look := func(query wire.ViewQuery) (wire.View, error) {
		query.Selector = a.Selector
		return wire.AskView.Call(ctx, h.frame(frameOf(a.Selector)), query)
	}
	before, err := look(wire.ViewQuery{})
	after := before
	if err == nil && a.Selector == "" {
		at.X, at.Y = float64(before.Page.Width)/2, float64(before.Page.Height)/2
		after, err = look(wire.ViewQuery{Dx: a.Dx, Dy: a.Dy})
	}
	if err == nil && after.Scroll == before.Scroll && h.trusted {
		err = h.send(ctx, "Input.dispatchMouseEvent", object{"type": "mouseWheel", "x": at.X, "y": at.Y, "deltaX": a.Dx, "deltaY": a.Dy})
		if err == nil {
			after, err = look(wire.ViewQuery{Quiet: 2 * quietMs})
		}
	}
	h.deed.Scrolled = &wire.Delta{Dx: after.Scroll.Dx - before.Scroll.Dx, Dy: after.Scroll.Dy - before.Scroll.Dy}
	return err
}

func viewport(width, height int) object {
	return object{"width": width, "height": height, "deviceScaleFactor": 0, "mobile": false}
}

func (h *hand) resize(ctx context.Context) error {
	if err := h.send(ctx, "Emulation.setDeviceMetricsOverride", viewport(h.action.Width, h.action.Height)); err != nil {
		return err
	}
	view, err := wire.AskView.Call(ctx, h.frame(0), wire.ViewQuery{Quiet: quietMs})
	h.deed.Page = &view.Page
	return err
}

// write selects an option, or types the text and then presses the keys.
func (h *hand) write(ctx context.Context, keys []stroke) error {
	a := h.action
	if a.Selector != "" {
		readied, err := wire.AskReady.Call(ctx, h.frame(frameOf(a.Selector)), a)
		if h.deed.Synthetic = readied.Done; err != nil || readied.Done && len(keys) == 0 {
			return err
		} else if readied.Done {
			h.action.Verb = wire.Keydown // the field has its value, and the key is still to be pressed
		}
	}
	if err := h.checkKeyboard(ctx); err != nil {
		return err
	}
	if !h.trusted {
		return h.mimic(ctx)
	}
	if h.action.Verb == wire.TypeText {
		keys = append(typing(a.Text, a.Selector != ""), keys...)
	}
	for _, key := range keys {
		if err := h.send(ctx, key.method, key.params); err != nil {
			if key.params["type"] == "keyUp" && wire.Is(err, wire.SessionGone) {
				return nil // the key has closed the page, or taken it to another site
			}
			return err
		}
	}
	return nil
}

// checkKeyboard refuses to type while the keyboard is in the note field, or in a frame that may not be read.
func (h *hand) checkKeyboard(ctx context.Context) error {
	for frame := 0; ; {
		view, err := wire.AskView.Call(ctx, h.frame(frame), wire.ViewQuery{})
		if frame = view.Focus; frame < 0 {
			return wire.Fail(wire.NotAllowed, "give the selector of an element in the page", "the keyboard is in a frame that may not be read")
		} else if frame == 0 {
			return err
		}
	}
}
