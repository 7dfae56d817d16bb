package device

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"layoutdelta/android/adb"
	"layoutdelta/android/adb/adbtest"
	"layoutdelta/bridge/session"
	"layoutdelta/bridge/wire"
)

func TestNoAdbIsNamedAndAProjectsOwnIsNeverRun(t *testing.T) {
	way := adbtest.NewAdb(t)
	t.Chdir(t.TempDir())
	must(0, os.Mkdir("platform-tools", 0o700))
	must(0, os.WriteFile("platform-tools/adb", nil, 0o700))
	missing := adb.Find([]string{"PATH=platform-tools", fmt.Sprint("ANDROID_ADB_SERVER_PORT=", way.Port)})
	_, err := NewFleet(t.Context(), nil, nil).List(t.Context(), missing)
	if !wire.Is(err, wire.NoAdb) || missing.Program != "" {
		t.Fatalf("got %v with %q", err, missing.Program)
	}
}

func TestADeviceInTroubleHidesNoOther(t *testing.T) {
	r := newRig(t)
	choose := func(serial string) (string, error) { return r.Choose(wire.Android{Adb: r.way, Device: serial}) }
	_, err := choose("")
	r.fails(wire.NoDevice, err)
	locked := r.plug("unauthorized")
	_, err = choose("")
	r.fails(wire.Unauthorized, err)

	good := r.plug()
	if id := must(choose("")); id != good.Info().ID || good.Info().Title != "Test Phone" {
		t.Fatalf("chose %s, want %+v", id, good.Info())
	}
	_, err = choose(locked.Serial())
	r.fails(wire.Unauthorized, err)
	_, err = choose("other")
	r.fails(wire.NoDevice, err)

	stalled := r.plug("stalled")
	_, err = choose("")
	r.fails(wire.SeveralDevices, err)
	r.Show(nil, []wire.Tab{{Device: good.Info().ID, ActiveAt: 1}})
	if id := must(choose("")); id != good.Info().ID {
		t.Fatalf("the user picked %s, got %s", good.Info().ID, id)
	}
	r.patience = 50 * time.Millisecond
	_, err = stalled.Tree(t.Context(), wire.SnapshotQuery{})
	r.fails(wire.LinkStalled, err)
	r.patience = time.Minute
	must(good.Tree(t.Context(), wire.SnapshotQuery{}))
}

func TestTheFleetFollowsTheServerThroughARestart(t *testing.T) {
	r := newRig(t)
	p := r.plug()
	id := p.Info().ID
	adbtest.Run(r.way, "kill-server")
	r.until("the session goes", func() bool { return r.sessions.Get(id) == nil })
	// The old server may hold its port for a moment longer.
	r.until("a new server runs", func() bool {
		_, err := r.List(t.Context(), r.way)
		return err == nil
	})
	adbtest.Run(r.way, "connect", p.Serial())
	r.until("the same session is back", func() bool { return r.sessions.Get(id) != nil })
}

func TestAnAppWithNoAgentIsReadPastWarningsOnTheDisplayInUse(t *testing.T) {
	r := newRig(t)
	p := r.plug()
	p.put("uiautomator.sh", `echo "WARNING: linker: unused DT entry" >&2`)
	p.put("screencap.sh", `[ "$3" = 4619827 ] || { echo "[Warning] Multiple displays were found, but no display id was specified!"; cat cover.png; exit; }
echo "WARNING: something else"`)
	p.put("cover.png", screenshot(1000))
	p.put("dumpsys.sh", `[ $1 != display ] || { echo "mViewports=[DisplayViewport{type=INTERNAL, valid=true, isActive=true, displayId=0, uniqueId='local:4619827', physicalPort=1}, DisplayViewport{type=INTERNAL, displayId=2, uniqueId='local:99'}]"; exit; }`)

	capture := must(p.Capture(t.Context(), wire.CaptureQuery{}))
	if price := capture.Parts[1].Node; price.Box != (wire.Box{X: 20, Y: 100, W: 120, H: 40}) || price.Anchors.ID != "price" {
		t.Errorf("price: %+v", price)
	}
	if want := (wire.Page{URL: "android://com.example.shop/", Title: "Test Phone", Width: 360, Height: 640, Unit: "dp"}); capture.Page != want {
		t.Errorf("page: %+v", capture.Page)
	}
	if got := shade(capture.Image, 80, 120) + " " + shade(capture.Image, 80, 320); got != "red grey" || strings.Contains(fmt.Sprint(capture.Parts), "hunter2") {
		t.Errorf("the price and the password are %s, in %v", got, capture.Parts)
	}
	if capture.Live || capture.Limits[0].Code != wire.NoAgent {
		t.Errorf("limits: %+v", capture.Limits)
	}
	_, err := p.Override(t.Context(), wire.Overrides{})
	r.fails(wire.NoAgent, err)

	p.calls("")
	again := must(p.Capture(t.Context(), wire.CaptureQuery{Tree: capture.Tree, Picture: capture.Picture}))
	if dumps := p.calls("uiautomator"); again.Image != "" || again.Parts != nil || dumps != nil {
		t.Errorf("an unchanged screen gave %d bytes and %d parts, after %v", len(again.Image), len(again.Parts), dumps)
	}

	p.put("dump.xml", dump(240))
	p.put("screen.png", screenshot(240))
	moved := must(p.Capture(t.Context(), wire.CaptureQuery{Tree: capture.Tree, Picture: capture.Picture}))
	if !slices.Equal(moved.Refs, capture.Refs) || len(moved.Parts) != 1 || moved.Parts[0].Node.Box.Y != 120 {
		t.Errorf("one node moved, and the view was sent %+v", moved.Parts)
	}

	p.calls("")
	_, err = p.Map(session.InApp(t.Context(), "com.example.other"), wire.MapQuery{})
	r.fails(wire.WrongApp, err)
	_, err = p.Survey(t.Context(), wire.SurveyQuery{Locators: []wire.Locator{{Shape: "com.example.other"}}})
	if r.fails(wire.WrongApp, err); p.calls("uiautomator") != nil {
		t.Error("an app that was not asked for was read")
	}
	p.put("secure", "")
	_, err = p.Screenshot(t.Context(), "")
	r.fails(wire.SecureWindow, err)
	if secure := must(p.Capture(t.Context(), wire.CaptureQuery{})); secure.Image != "" || len(secure.Parts) != 4 {
		t.Errorf("a secure window gave %d bytes and %d parts", len(secure.Image), len(secure.Parts))
	}
}

func TestTheTreeAndThePictureAreOfOneFrame(t *testing.T) {
	r := newRig(t)
	p := r.plug()
	p.put("next.xml", dump(400))
	p.put("next.png", screenshot(400))
	// The screen changes just after the first dump.
	p.put("uiautomator.sh", `[ ! -f next.xml ] || { cat dump.xml > "$2"; mv next.xml dump.xml; mv next.png screen.png; exit; }`)
	capture := must(p.Capture(t.Context(), wire.CaptureQuery{}))
	if box := capture.Parts[1].Node.Box; box.Y != 200 || shade(capture.Image, 80, 220) != "red" {
		t.Errorf("the price is at %v, and the picture there is %s", box, shade(capture.Image, 80, 220))
	}

	p.put("layout-delta.xml", dump(0))
	p.put("uiautomator.sh", `echo "ERROR: could not get idle state."; exit 0`)
	_, err := p.Tree(t.Context(), wire.SnapshotQuery{})
	if r.fails(wire.ScreenUnread, err); !strings.Contains(err.Error(), "idle state") {
		t.Error(err)
	}
}

func TestTypedTextStaysText(t *testing.T) {
	r := newRig(t)
	p := r.plug()
	text := "a'; touch one; '$(touch two) `touch three` \"$HOME\" \\ 100%s & >four\n-x"
	must(p.Act(t.Context(), wire.Action{Verb: wire.TypeText, Selector: "EditText", Text: text, Key: "Enter"}))
	calls, typed := p.calls("input"), ""
	for _, call := range calls[2:] {
		if part, ok := strings.CutPrefix(call, "<text> <"); ok {
			typed += strings.ReplaceAll(strings.TrimSuffix(part, ">"), "%s", " ")
		} else if call == "<keyevent> <KEYCODE_ENTER>" {
			typed += "\n"
		}
	}
	if calls[0] != "<tap> <160> <640>" || !strings.HasPrefix(calls[1], "<keyevent> <KEYCODE_DEL>") || typed != text+"\n" {
		t.Errorf("typed %q by %q", typed, calls)
	}
	for _, name := range []string{"one", "two", "three", "four"} {
		if _, err := os.Stat(filepath.Join(p.Dir, name)); err == nil {
			t.Errorf("the text ran, and made %s", name)
		}
	}

	for _, action := range []wire.Action{
		{Verb: wire.TypeText, Selector: "EditText", Text: "привет"}, {Verb: wire.Keydown, Key: "A; reboot"}, {Verb: wire.Hover},
	} {
		_, err := p.Act(t.Context(), action)
		r.fails(wire.Unsupported, err)
	}
	if deed := must(p.Act(t.Context(), wire.Action{Verb: wire.Click, Selector: "Button"})); deed.Target.Obstacle.Kind != wire.Disabled {
		t.Errorf("deed: %+v", deed)
	}
	must(p.Act(t.Context(), wire.Action{Verb: wire.Scroll, Dy: 100}))
	if calls := p.calls("input"); !slices.Equal(calls, []string{"<swipe> <360> <740> <360> <540> <800>"}) {
		t.Errorf("the refused actions and a scroll did %q", calls)
	}
}

func TestALineBreakFromWindowsIsOneEnter(t *testing.T) {
	if got := must(keystrokes("a\r\nb", "")); !slices.Equal(got, []string{"input text 'a'", "input keyevent KEYCODE_ENTER", "input text 'b'"}) {
		t.Errorf("got %q", got)
	}
}

const (
	parameters = "\x00\x00\x00\x01\x67\x42\xc0\x1f\xda\x00\x00\x00\x01\x68\xce\x3c"
	keyFrame   = parameters + "\x00\x00\x00\x01\x65\x88\x01\x00\x00\x00\x01\x65\x20\x02"
	nextFrame  = "\x00\x00\x00\x01\x41\x9a\x03"
)

func TestVideoIsCutIntoFramesWhereverItsChunksEnd(t *testing.T) {
	stream := []byte("WARNING: linker\n" + keyFrame + nextFrame + nextFrame)
	for size := 1; size <= len(stream); size++ {
		var cutter h264
		var frames []wire.VideoFrame
		for chunk := range slices.Chunk(stream, size) {
			frames = append(frames, cutter.add(chunk, false)...)
		}
		frames = append(frames, cutter.add(nil, true)...)
		next := wire.VideoFrame{Base64: "AAAAAUGaAw=="}
		if want := []wire.VideoFrame{{Base64: "AAAAAWdCwB/aAAAAAWjOPAAAAAFliAEAAAABZSAC", Codec: "avc1.42c01f"}, next, next}; !slices.Equal(frames, want) {
			t.Fatalf("in chunks of %d: %v", size, frames)
		}
	}
}

func TestVideoComesWhereTheDeviceCanAndAnewForEachViewer(t *testing.T) {
	r := newRig(t)
	p := r.plug()
	r.until("the device refuses", func() bool {
		_, err := p.Video(t.Context(), wire.VideoQuery{Viewer: fmt.Sprint(time.Now())})
		return wire.Is(err, wire.Unsupported)
	})
	p.put("video.h264", keyFrame)
	for _, viewer := range []string{"first", "second"} {
		r.until("the frame of a still screen comes", func() bool {
			video := must(p.Video(t.Context(), wire.VideoQuery{Viewer: viewer}))
			return len(video.Frames) == 1 && video.Frames[0].Codec != ""
		})
	}
}
