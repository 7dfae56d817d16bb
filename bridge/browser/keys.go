package browser

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"layoutdelta/bridge/wire"
)

// keyedText is the longest text that is typed key by key. A longer one arrives at once, as if pasted.
const keyedText = 200

// stroke is one command of keyboard input.
type stroke struct {
	method string
	params object
}

// key is a key of a US keyboard. Its number is Windows's, which pages see as keyCode.
type key struct {
	name, code string
	number     int
	text       string
	// bit is set for a modifier.
	bit int
}

const (
	altBit = 1 << iota
	controlBit
	metaBit
	shiftBit
)

var namedKeys = []key{
	{"Alt", "AltLeft", 18, "", altBit}, {"Control", "ControlLeft", 17, "", controlBit},
	{"Meta", "MetaLeft", 91, "", metaBit}, {"Shift", "ShiftLeft", 16, "", shiftBit},
	{name: "Enter", number: 13, text: "\r"}, {name: " ", code: "Space", number: 32, text: " "},
	{name: "Backspace", number: 8}, {name: "Tab", number: 9}, {name: "Escape", number: 27},
	{name: "PageUp", number: 33}, {name: "PageDown", number: 34}, {name: "End", number: 35}, {name: "Home", number: 36},
	{name: "ArrowLeft", number: 37}, {name: "ArrowUp", number: 38}, {name: "ArrowRight", number: 39}, {name: "ArrowDown", number: 40},
	{name: "Insert", number: 45}, {name: "Delete", number: 46}, {name: "ContextMenu", number: 93},
}

var keyAliases = map[string]string{
	"ctrl": "Control", "cmd": "Meta", "command": "Meta", "option": "Alt", "esc": "Escape", "return": "Enter", "space": " ",
	"del": "Delete", "left": "ArrowLeft", "up": "ArrowUp", "right": "ArrowRight", "down": "ArrowDown",
}

// signKeys are named by the sign that each gives, and the one that it gives with Shift.
var signKeys = []key{
	{name: ";:", code: "Semicolon", number: 186}, {name: "=+", code: "Equal", number: 187}, {name: ",<", code: "Comma", number: 188},
	{name: "-_", code: "Minus", number: 189}, {name: ".>", code: "Period", number: 190}, {name: "/?", code: "Slash", number: 191},
	{name: "`~", code: "Backquote", number: 192}, {name: "[{", code: "BracketLeft", number: 219}, {name: `\|`, code: "Backslash", number: 220},
	{name: "]}", code: "BracketRight", number: 221}, {name: `'"`, code: "Quote", number: 222},
}

// macCommands are what macOS itself would make of Meta and a letter.
var macCommands = map[string]string{"KeyA": "selectAll", "KeyZ": "undo"}

func keyOfRune(r rune) key {
	k, upper := key{name: string(r), text: string(r)}, unicode.ToUpper(r)
	digit := max(strings.IndexRune("0123456789", r), strings.IndexRune(")!@#$%^&*(", r))
	switch sign := slices.IndexFunc(signKeys, func(k key) bool { return strings.ContainsRune(k.name, r) }); {
	case r == ' ':
		k.code, k.number = "Space", ' '
	case r < utf8.RuneSelf && unicode.IsLetter(r):
		k.code, k.number = "Key"+string(upper), int(upper)
	case digit >= 0:
		k.code, k.number = fmt.Sprint("Digit", digit), '0'+digit
	case sign >= 0:
		k.code, k.number = signKeys[sign].code, signKeys[sign].number
	}
	return k
}

func keyNamed(name string) (key, bool) {
	name = cmp.Or(keyAliases[strings.ToLower(name)], name)
	if at := slices.IndexFunc(namedKeys, func(k key) bool { return strings.EqualFold(k.name, name) }); at >= 0 {
		k := namedKeys[at]
		k.code = cmp.Or(k.code, k.name)
		return k, true
	}
	for n := 1; n <= 12; n++ {
		if function := fmt.Sprint("F", n); strings.EqualFold(name, function) {
			return key{name: function, code: function, number: 111 + n}, true
		}
	}
	r, size := utf8.DecodeRuneInString(name)
	return keyOfRune(r), size == len(name) && unicode.IsGraphic(r) && name != ""
}

func (k key) event(kind string, modifiers int) stroke {
	params := object{"type": kind, "key": k.name, "code": k.code, "windowsVirtualKeyCode": k.number, "modifiers": modifiers}
	if kind == "keyDown" && k.text != "" && modifiers&^shiftBit == 0 {
		params["text"] = k.text
	}
	if command := macCommands[k.code]; kind == "keyDown" && modifiers == metaBit && command != "" && runtime.GOOS == "darwin" {
		params["commands"] = []string{command}
	}
	return stroke{"Input.dispatchKeyEvent", params}
}

// chord presses keys such as "Control+Shift+k" in order, and lets them go in reverse.
func chord(text string) ([]stroke, error) {
	names := strings.Split(text, "+")
	if text == "+" || strings.HasSuffix(text, "++") {
		names = append(names[:len(names)-2], "+")
	}
	var downs, ups []stroke
	modifiers := 0
	for i, name := range names {
		k, known := keyNamed(name)
		if !known || (k.bit == 0 && i < len(names)-1) || modifiers&k.bit != 0 {
			return nil, wire.Fail(wire.BadInput, "give one such as Enter, ArrowDown, a or Control+a", "%.40q is not a key", text)
		}
		if strings.HasPrefix(k.code, "Key") && modifiers != 0 {
			if k = keyOfRune(unicode.ToLower(rune(k.number))); modifiers&shiftBit != 0 {
				k = keyOfRune(rune(k.number))
			}
		}
		ups = slices.Insert(ups, 0, k.event("keyUp", modifiers))
		modifiers |= k.bit
		downs = append(downs, k.event("keyDown", modifiers))
	}
	return append(downs, ups...), nil
}

// typing types a text. A line break or a tab in it is text, and submits nothing. With replacing, an
// empty text deletes what is selected.
func typing(text string, replacing bool) (strokes []stroke) {
	insert := func(text string) stroke { return stroke{"Input.insertText", object{"text": text}} }
	if text == "" && replacing {
		strokes, _ = chord("Delete")
	} else if len(text) > keyedText {
		return []stroke{insert(text)}
	}
	for _, r := range text {
		if k := keyOfRune(r); unicode.IsGraphic(r) && r <= 0xffff {
			strokes = append(strokes, k.event("keyDown", 0), k.event("keyUp", 0))
		} else {
			strokes = append(strokes, insert(string(r)))
		}
	}
	return strokes
}
