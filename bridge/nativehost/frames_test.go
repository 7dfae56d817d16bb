package nativehost

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"layoutdelta/bridge/wire"
)

func TestALongMessageTravelsInPartsThatFitAFrame(t *testing.T) {
	for _, filler := range []string{"a", `\"`, "<", "я😀", "\u2028"} {
		message := `"` + strings.Repeat(filler, 1<<20/len(filler)) + `"`
		var joined strings.Builder
		for rest := []byte(message); len(rest) > 0; {
			var frame []byte
			var p part
			frame, rest = firstPart(rest)
			if err := json.Unmarshal(frame, &p); err != nil || len(frame) > maxFrame || p.Last != (len(rest) == 0) {
				t.Fatalf("%q: a frame of %d bytes, last %v: %v", filler, len(frame), p.Last, err)
			}
			joined.WriteString(p.Part)
		}
		if joined.String() != message {
			t.Errorf("%q came out changed", filler)
		}
	}
}

func TestABadFrameIsRefusedAndTheNextOneIsRead(t *testing.T) {
	var stream bytes.Buffer
	for _, message := range [][]byte{[]byte("{oops"), make([]byte, wire.MaxMessage+1), []byte("{}")} {
		if err := writeFrame(&stream, message); err != nil {
			t.Fatal(err)
		}
	}
	for _, want := range []wire.Code{wire.BadInput, wire.TooLarge} {
		if _, err := readFrame(&stream); !wire.Is(err, want) {
			t.Fatalf("got %v, want %s", err, want)
		}
	}
	if message, err := readFrame(&stream); err != nil || string(message) != "{}" {
		t.Fatalf("got %q, %v", message, err)
	}
}

func FuzzReadFrame(f *testing.F) {
	f.Add([]byte("\x02\x00\x00\x00{}"))
	f.Add([]byte("\xff\xff\xff\xff{}"))
	f.Fuzz(func(t *testing.T, stream []byte) {
		if message, err := readFrame(bytes.NewReader(stream)); err == nil && !bytes.HasPrefix(stream[4:], message) {
			t.Fatalf("read %q from %q", message, stream)
		}
	})
}
