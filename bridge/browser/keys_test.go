package browser

import (
	"fmt"
	"strings"
	"testing"
)

func TestChords(t *testing.T) {
	for text, want := range map[string]string{
		"enter":        `keyDown Enter Enter 0 "\r", keyUp Enter Enter 0`,
		"ctrl+A":       `keyDown Control ControlLeft 2, keyDown a KeyA 2, keyUp a KeyA 2, keyUp Control ControlLeft 0`,
		"Shift+a":      `keyDown Shift ShiftLeft 8, keyDown A KeyA 8 "A", keyUp A KeyA 8, keyUp Shift ShiftLeft 0`,
		"+":            `keyDown + Equal 0 "+", keyUp + Equal 0`,
		"Alt++":        `keyDown Alt AltLeft 1, keyDown + Equal 1, keyUp + Equal 1, keyUp Alt AltLeft 0`,
		"я":            `keyDown я  0 "я", keyUp я  0`,
		"F12":          `keyDown F12 F12 0, keyUp F12 F12 0`,
		"a+b":          "",
		"Control+":     "",
		"Ctrl+Control": "",
		"Hyper":        "",
	} {
		strokes, err := chord(text)
		var got []string
		for _, s := range strokes {
			line := fmt.Sprintf("%v %v %v %v", s.params["type"], s.params["key"], s.params["code"], s.params["modifiers"])
			if typed, ok := s.params["text"]; ok {
				line += fmt.Sprintf(" %q", typed)
			}
			got = append(got, line)
		}
		if strings.Join(got, ", ") != want || (err != nil) != (want == "") {
			t.Errorf("%q gave %q, %v", text, got, err)
		}
	}
}
