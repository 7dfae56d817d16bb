// Package adbtest stands in for a phone, for the real adb to connect to on loopback.
//
// A phone is a folder. Its commands run in a real shell, and Android's tools are scripts that print
// the folder's files:
//
//	dump.xml, screen.png, video.h264   what uiautomator, screencap and screenrecord give
//	front, pid                         the app in front
//	NAME.sh                            runs before the tool NAME, and may exit in its place
//	sockets/NAME                       the loopback port behind an abstract socket
//	secure, stalled, unauthorized      switch those states on
//	log                                gets each call of a tool, with its arguments in <>
package adbtest

import (
	"context"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

var tools = map[string]string{
	"uiautomator": `cat dump.xml > "$2" && echo "UI hierchary dumped to: $2"`,
	"screencap":   `cat screen.png`,
	"wm":          `printf 'Physical size: 720x1280\nPhysical density: 420\nOverride density: 320\n'`,
	"pidof":       `cat pid`,
	"input":       ``,
	"grep":        `for name in $(ls sockets); do echo "0000: 00000002 00000000 00010000 0001 01 4242 @$name"; done`,
	"screenrecord": `[ -f video.h264 ] || { echo "screenrecord: unrecognized option" >&2; exit 2; }
cat video.h264; exec sleep 180`,
	"dumpsys": `app=$(cat front)
echo "  mCurrentFocus=Window{5d3 u0 $app/$app.Main}"
echo "  mFocusedApp=ActivityRecord{9c1 u0 $app/.Main t7}"
echo "  Window #1 Window{5d3 u0 $app/$app.Main}:"
echo "    fl=LAYOUT_IN_SCREEN $([ ! -f secure ] || echo SECURE) HARDWARE_ACCELERATED"`,
}

// Phone is a double of adbd.
type Phone struct {
	Dir      string
	listener net.Listener
}

// NewPhone makes a phone of a folder, and listens for adb.
func NewPhone(dir string) (*Phone, error) {
	err := errors.Join(os.MkdirAll(filepath.Join(dir, "bin"), 0o700), os.MkdirAll(filepath.Join(dir, "sockets"), 0o700))
	for name, body := range tools {
		script := "line=" + name + `; for word; do line="$line <$word>"; done; printf '%s\n' "$line" >> log` +
			"\n[ ! -f " + name + ".sh ] || . ./" + name + ".sh\n" + body + "\n"
		// With no "#!" a shell reads the script itself, and never finds it busy from being written.
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, "bin", name), []byte(script), 0o700))
	}
	listener, listenErr := net.Listen("tcp", "127.0.0.1:0")
	if err = errors.Join(err, listenErr); err != nil {
		return nil, err
	}
	p := &Phone{dir, listener}
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			go (&link{phone: p, conn: conn, streams: map[uint32]*stream{}}).serve()
		}
	}()
	return p, nil
}

// Serial is the phone's address, by which adb knows it.
func (p *Phone) Serial() string { return p.listener.Addr().String() }

// Close takes no more connections.
func (p *Phone) Close() error { return p.listener.Close() }

func (p *Phone) has(name string) bool {
	_, err := os.Stat(filepath.Join(p.Dir, name))
	return err == nil
}

func (p *Phone) open(service string) (io.ReadWriteCloser, error) {
	kind, argument, _ := strings.Cut(service, ":")
	switch kind {
	case "localabstract":
		port, err := os.ReadFile(filepath.Join(p.Dir, "sockets", argument))
		if err != nil {
			return nil, err
		}
		return net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
	case "shell,v2,raw":
		return p.shell(argument), nil
	}
	return nil, errors.ErrUnsupported
}

// running is a shell's stream. It takes no input.
type running struct {
	*io.PipeReader
	cancel func()
}

func (running) Write(data []byte) (int, error) { return len(data), nil }

func (r running) Close() error {
	r.cancel()
	return r.PipeReader.Close()
}

func (p *Phone) shell(command string) running {
	ctx, cancel := context.WithCancel(context.Background())
	from, to := io.Pipe()
	cmd := exec.CommandContext(ctx, "/bin/sh", "-c", command)
	cmd.Dir, cmd.Env = p.Dir, []string{"PATH=" + filepath.Join(p.Dir, "bin") + ":/usr/bin:/bin", "TMPDIR=" + p.Dir}
	cmd.Stdout, cmd.Stderr = packets{to, 1}, packets{to, 2}
	go func() {
		defer to.Close()
		_ = cmd.Run() // the status says how it went
		_, _ = packets{to, 3}.Write([]byte{byte(cmd.ProcessState.ExitCode())})
	}()
	return running{from, cancel}
}

// packets frames what is written to it as one of a shell's streams.
type packets struct {
	to   io.Writer
	kind byte
}

func (p packets) Write(data []byte) (int, error) {
	_, err := p.to.Write(append(binary.LittleEndian.AppendUint32([]byte{p.kind}, uint32(len(data))), data...))
	return len(data), err
}
