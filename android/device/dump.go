package device

import (
	"bytes"
	"context"
	"regexp"
	"strconv"
	"strings"

	"layoutdelta/android/adb"
	"layoutdelta/android/device/screen"
	"layoutdelta/bridge/wire"
)

const (
	frontCommand = "wm size; wm density; grep layout-delta /proc/net/unix; dumpsys window"
	// A failed dump exits 0, so the file of the last one must not be there to be read.
	dumpCommand = `f="${TMPDIR:-/data/local/tmp}/layout-delta.xml"; rm -f "$f"; uiautomator dump "$f" 2>&1; cat "$f" 2>/dev/null; rm -f "$f"`
	// maxSocketName is MAX_NAME in the agent's AgentProvider.kt.
	maxSocketName = 100
	maxDumps      = 3
)

// front is what the system says of the display and the app on it.
type front struct {
	app, socket   string
	secure        bool
	width, height int
	density       float64
}

// last returns the groups of a pattern's last match; empty ones if it has none.
func last(pattern, text string) []string {
	compiled := regexp.MustCompile(pattern)
	if all := compiled.FindAllStringSubmatch(text, -1); all != nil {
		return all[len(all)-1]
	}
	return make([]string, compiled.NumSubexp()+1)
}

func (d *Device) front(ctx context.Context) (f front, err error) {
	result, err := d.run(ctx, d.fleet.patience, frontCommand)
	if err != nil {
		return f, err
	}
	text := string(result.Stdout)
	// An override follows the physical value.
	size, density := last(`(?m)^\w+ size: (\d+)x(\d+)`, text), last(`(?m)^\w+ density: (\d+)`, text)
	f.width, _ = strconv.Atoi(size[1])
	f.height, _ = strconv.Atoi(size[2])
	dpi, _ := strconv.Atoi(density[1])
	if f.density = float64(dpi) / 160; dpi == 0 || f.width == 0 {
		return f, wire.Fail(wire.ScreenUnread, "wait until it has started", "device %q reports no display", d.about.Serial)
	}
	f.app = last(`mFocusedApp=.*?ActivityRecord\{\w+ u\d+ ([\w.]+)/`, text)[1]
	if focus := last(`mCurrentFocus=Window\{(\w+) `, text)[1]; focus != "" {
		flags := last(`(?s)Window #\d+ Window\{`+focus+` .*?\sfl=([^\n]*)`, text)[1]
		bits, _ := strconv.ParseUint(last(`^#(\w+)`, flags)[1], 16, 32) // before Android 9
		f.secure = strings.Contains(flags, "SECURE") || bits&0x2000 != 0
	}
	for _, socket := range regexp.MustCompile(`(?m)@((layout-delta\.\d+\.)[\w.]+)$`).FindAllStringSubmatch(text, -1) {
		if name := socket[2] + f.app; socket[1] == name[:min(len(name), maxSocketName)] {
			f.socket = socket[1]
		}
	}
	return f, nil
}

// dump reads an app that has no agent. The tree and the picture take a command each, so they are known
// to be of one frame only when one of them is the same before and after the other.
func (d *Device) dump(ctx context.Context, f front, want wanted) (*sight, error) {
	if !want.picture || f.secure {
		return d.dumpTree(ctx, f)
	}
	shot, err := d.screencap(ctx)
	if err != nil {
		return nil, err
	}
	if before := d.latest.Load(); before != nil && !before.live && before.picture.digest == shot.digest && before.picture.of == before.read {
		return d.build(before.Origin, before.read, nil)
	}
	var earlier *sight
	for range maxDumps {
		seen, err := d.dumpTree(ctx, f)
		if err != nil {
			return nil, err
		}
		if earlier == nil || earlier.read != seen.read {
			between := shot
			if shot, err = d.screencap(ctx); err != nil {
				return nil, err
			} else if earlier = seen; shot.digest != between.digest {
				continue
			}
		}
		seen.picture = shot
		seen.picture.of = seen.read
		return seen, nil
	}
	return nil, wire.Fail(wire.ScreenUnread, "wait until it is still, or add the agent library to the app", "the screen keeps changing")
}

func (d *Device) dumpTree(ctx context.Context, f front) (*sight, error) {
	// uiautomator itself waits ten seconds for a screen to be still.
	result, err := d.run(ctx, 3*d.fleet.patience, "echo $(pidof "+adb.Quote(f.app)+"); "+dumpCommand)
	if err != nil {
		return nil, err
	}
	pid, output, _ := bytes.Cut(result.Stdout, []byte("\n"))
	reading, app, err := screen.ReadDump(output, f.width, f.height, f.density)
	if err != nil {
		return nil, err
	}
	reading.Secure = f.secure
	raw := strconv.AppendBool(output[bytes.Index(output, []byte("<hierarchy")):], f.secure)
	seen, err := d.build(screen.Origin{Package: app, Run: string(pid)}, screen.Digest(raw), func() (*screen.Reading, error) { return reading, nil })
	if err == nil {
		seen.live = false
	}
	return seen, err
}

func (d *Device) screencap(ctx context.Context) (picture, error) {
	display, err := d.display(ctx, " -d ")
	if err != nil {
		return picture{}, err
	}
	result, err := d.run(ctx, d.fleet.patience, "screencap -p"+display+" 2>&1")
	if err != nil {
		return picture{}, err
	}
	start := bytes.Index(result.Stdout, []byte("\x89PNG\r\n\x1a\n"))
	if start < 0 {
		return picture{}, wire.Fail(wire.ScreenUnread, "unlock the device", "screencap gave no picture: %.200q", result.Stdout)
	}
	if bytes.Contains(result.Stdout[:start], []byte("Multiple displays")) && !d.foldable.Swap(true) {
		return d.screencap(ctx)
	}
	return picture{digest: screen.Digest(result.Stdout[start:]), data: result.Stdout[start:]}, nil
}

// display names, after flag, the display that is in use, if the device has several. Folding changes it.
func (d *Device) display(ctx context.Context, flag string) (string, error) {
	if !d.foldable.Load() {
		return "", nil
	}
	result, err := d.run(ctx, d.fleet.patience, "dumpsys display")
	if id := last(`DisplayViewport\{[^}]*\bdisplayId=0, uniqueId='local:(\d+)'`, string(result.Stdout))[1]; id != "" {
		return flag + id, err
	}
	return "", err
}
