package device

import (
	"bytes"
	"context"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"layoutdelta/android/adb/adbtest"
	"layoutdelta/bridge/session"
	"layoutdelta/bridge/wire"
)

const shop = "com.example.shop"

// rig is a fleet on the real adb.
type rig struct {
	*testing.T
	*Fleet
	way wire.Adb
}

func newRig(t *testing.T, agents ...wire.Agent) rig {
	t.Parallel()
	way := adbtest.NewAdb(t)
	life, end := context.WithCancel(context.Background())
	t.Cleanup(end)
	fleet := NewFleet(life, session.NewRegistry(nil), func() []wire.Agent { return agents })
	fleet.patience = time.Minute
	r := rig{t, fleet, way}
	r.list()
	return r
}

func (r rig) list() []wire.Device { return must(r.List(r.Context(), r.way)).Devices }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (r rig) until(what string, holds func() bool) {
	r.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			r.Fatal("never:", what)
		}
	}
}

func (r rig) fails(code wire.Code, err error) {
	r.Helper()
	if !wire.Is(err, code) {
		r.Fatalf("got %v, want %s", err, code)
	}
}

type phone struct {
	*adbtest.Phone
	*Device
}

func (p phone) put(name, text string) {
	path := filepath.Join(p.Dir, name)
	must(0, os.WriteFile(path+".new", []byte(text), 0o600))
	must(0, os.Rename(path+".new", path))
}

// calls returns the calls of a tool since the last time, and forgets all.
func (p phone) calls(tool string) (calls []string) {
	log, _ := os.ReadFile(filepath.Join(p.Dir, "log"))
	p.put("log", "")
	for line := range strings.Lines(string(log)) {
		if rest, ok := strings.CutPrefix(line, tool+" "); ok {
			calls = append(calls, strings.TrimSpace(rest))
		}
	}
	return calls
}

// plug connects a phone that shows the shop, in some states.
func (r rig) plug(states ...string) phone {
	p := phone{Phone: must(adbtest.NewPhone(r.TempDir()))}
	r.Cleanup(func() { _ = p.Close() })
	for name, text := range map[string]string{"front": shop, "pid": "41", "dump.xml": dump(200), "screen.png": screenshot(200)} {
		p.put(name, text)
	}
	for _, state := range states {
		p.put(state, "")
	}
	connecting := make(chan struct{})
	go func() {
		defer close(connecting)
		adbtest.Run(r.way, "connect", p.Serial())
	}()
	r.Cleanup(func() {
		adbtest.Run(r.way, "kill-server")
		<-connecting
	})
	r.until("adb lists the phone", func() bool {
		id, err := r.Choose(wire.Android{Adb: r.way, Device: p.Serial()})
		p.Device, _ = r.sessions.Get(id).(*Device)
		return p.Device != nil || (len(states) > 0 && states[0] == "unauthorized" && wire.Is(err, wire.Unauthorized))
	})
	return p
}

// dump is the shop with its price at a height, in pixels.
func dump(top int) string {
	return fmt.Sprintf(`<?xml version='1.0' ?><hierarchy rotation="0">
<node class="android.widget.FrameLayout" package="com.example.shop" bounds="[0,0][720,1280]">
<node class="android.widget.TextView" text="$49" resource-id="com.example.shop:id/price" bounds="[40,%d][280,%d]"/>
<node class="android.widget.EditText" text="hunter2" content-desc="PIN" password="true" clickable="true" bounds="[40,600][280,680]"/>
<node class="android.widget.Button" text="Buy" clickable="true" enabled="false" bounds="[40,800][280,880]"/>
</node></hierarchy>`, top, top+80)
}

func screenshot(top int) string {
	picture := image.NewRGBA(image.Rect(0, 0, 180, 320))
	draw.Draw(picture, picture.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(picture, image.Rect(10, top/4, 70, top/4+20), image.NewUniform(color.RGBA{R: 255, A: 255}), image.Point{}, draw.Src)
	var out bytes.Buffer
	must(0, png.Encode(&out, picture))
	return out.String()
}

// shade names the colour of a picture at a point of the screen, in dp.
func shade(encoded string, x, y int) string {
	picture, _, err := image.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(encoded[strings.Index(encoded, ",")+1:])))
	red, green, _, _ := must(picture, err).At(x/2, y/2).RGBA()
	switch {
	case green > 0xe000:
		return "white"
	case red > 0xe000:
		return "red"
	}
	return "grey"
}
