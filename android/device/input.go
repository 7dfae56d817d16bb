package device

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"layoutdelta/android/adb"
	"layoutdelta/bridge/wire"
)

const (
	maxTyped = 1000
	// maxPassword is how much of a password is erased, since its length is never read.
	maxPassword = 64
	// longPressMs is how long a touch lasts before it is no tap.
	longPressMs = 400
	maxTouchMs  = 5000
)

// keyCodes are Android's names for the keys, by the browser's.
var keyCodes = map[string]string{
	"Enter": "ENTER", "Tab": "TAB", "Backspace": "DEL", "Delete": "FORWARD_DEL", "Escape": "ESCAPE", "Space": "SPACE",
	"ArrowUp": "DPAD_UP", "ArrowDown": "DPAD_DOWN", "ArrowLeft": "DPAD_LEFT", "ArrowRight": "DPAD_RIGHT",
	"PageUp": "PAGE_UP", "PageDown": "PAGE_DOWN", "End": "MOVE_END", "Back": "BACK", "Home": "HOME", "Recents": "APP_SWITCH",
}

// Gesture passes a touch, a text or a key to the device. A text and a key go in that order.
func (d *Device) Gesture(ctx context.Context, g wire.Gesture) (none wire.None, err error) {
	commands, err := keystrokes(g.Text, g.Key)
	if err != nil {
		return none, err
	}
	if seen := d.latest.Load(); len(commands) == 0 && seen == nil {
		return none, wire.Fail(wire.BadInput, "", "a touch needs a screen that has been read")
	} else if len(commands) == 0 && math.Hypot(g.Dx, g.Dy) == 0 && g.Ms < longPressMs {
		commands = []string{fmt.Sprintf("input tap %d %d", seen.Px(g.X), seen.Px(g.Y))}
	} else if len(commands) == 0 {
		commands = []string{fmt.Sprintf("input swipe %d %d %d %d %d", seen.Px(g.X), seen.Px(g.Y), seen.Px(g.X+g.Dx), seen.Px(g.Y+g.Dy), min(max(g.Ms, 1), maxTouchMs))}
	}
	return none, d.press(ctx, commands)
}

func (d *Device) press(ctx context.Context, commands []string) error {
	d.touching.Lock()
	defer d.touching.Unlock()
	for _, command := range commands {
		result, err := d.run(ctx, 2*d.fleet.patience, command)
		if err != nil {
			return err
		} else if result.Status != 0 {
			return wire.Fail(wire.NotAllowed, `turn on "USB debugging (Security settings)" if its developer options have that`, "the device refused input: %.200q", result.Stderr)
		}
	}
	return nil
}

// erasing returns the command that empties a field, on both sides of wherever the tap put the caret.
func erasing(field wire.Item) []string {
	length := len([]rune(field.Value))
	if slices.Contains(field.State, "password") {
		length = maxPassword
	}
	if length == 0 {
		return nil
	}
	return []string{"input keyevent" + strings.Repeat(" KEYCODE_DEL KEYCODE_FORWARD_DEL", length)}
}

// keystrokes returns the commands that type a text and then press a key.
func keystrokes(text, key string) (commands []string, err error) {
	if text = strings.ReplaceAll(text, "\r\n", "\n"); len(text) > maxTyped {
		return nil, wire.Fail(wire.TooLarge, "type it in parts", "the text has %d bytes, and the limit is %d", len(text), maxTyped)
	}
	if at := strings.IndexFunc(text, func(r rune) bool { return (r < ' ' && r != '\n') || r > '~' }); at >= 0 {
		return nil, wire.Fail(wire.Unsupported, "type it on the device itself", "adb types only ASCII, and the text has %.1q", text[at:])
	}
	for i, line := range strings.Split(text, "\n") {
		if i > 0 {
			commands = append(commands, "input keyevent KEYCODE_ENTER")
		}
		// `input` reads %s as a space and has no escape for it, so the two go in separate commands.
		for part := range strings.SplitSeq(strings.ReplaceAll(line, "%s", "%\ns"), "\n") {
			if part != "" {
				commands = append(commands, "input text "+adb.Quote(strings.ReplaceAll(part, " ", "%s")))
			}
		}
	}
	switch {
	case keyCodes[key] != "":
		return append(commands, "input keyevent KEYCODE_"+keyCodes[key]), nil
	case len(key) == 1:
		return keystrokes(text+key, "")
	case key != "":
		return nil, wire.Fail(wire.Unsupported, "use a character, Back, Home, Recents, Enter, Tab, Backspace, Delete, Escape or an arrow", "a device has no key %.40q", key)
	}
	return commands, nil
}
