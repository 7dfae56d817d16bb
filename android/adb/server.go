// Package adb is a client of the adb server: it lists devices, and opens streams and shells on them.
package adb

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"layoutdelta/bridge/wire"
)

const (
	defaultPort = 5037
	startTime   = 20 * time.Second
	installFix  = "install Android's platform tools, and put adb on PATH or set ANDROID_HOME"
)

// variables are those that adb reads. They are stored with an agent and shown to browsers, so no prefix
// will do: it would take ANDROID_KEYSTORE_PASSWORD along.
var variables = strings.Fields(`HOME USERPROFILE TMPDIR TEMP ANDROID_SDK_HOME ANDROID_USER_HOME ANDROID_ADB_SERVER_PORT
	ANDROID_ADB_LOG_PATH ADB_BURST_MODE ADB_EMU ADB_LIBUSB ADB_LOCAL_TRANSPORT_MAX_PORT ADB_MDNS ADB_MDNS_AUTO_CONNECT
	ADB_MDNS_OPENSCREEN ADB_TRACE ADB_USB ADB_VENDOR_KEYS`)

// Find looks for adb in an environment: in the SDK that it names, then on PATH, then where Android
// Studio installs it. It runs nothing.
func Find(environ []string) wire.Adb {
	var found wire.Adb
	values := map[string]string{}
	for _, pair := range environ {
		name, value, _ := strings.Cut(pair, "=")
		values[strings.ToUpper(name)] = value
		if slices.Contains(variables, name) {
			found.Env = append(found.Env, pair)
		}
	}
	port, _ := strconv.Atoi(values["ANDROID_ADB_SERVER_PORT"])
	found.Port = cmp.Or(port, defaultPort)
	tools := func(base, sdk string) string { return filepath.Join(values[base], sdk, "platform-tools") }
	for _, dir := range slices.Concat(
		[]string{tools("ANDROID_HOME", ""), tools("ANDROID_SDK_ROOT", "")},
		filepath.SplitList(values["PATH"]),
		[]string{tools("HOME", "Android/Sdk"), tools("HOME", "Library/Android/sdk"), tools("LOCALAPPDATA", "Android/Sdk")},
	) {
		// A relative folder would be the project's, whose files are never run.
		if program, err := exec.LookPath(filepath.Join(dir, "adb")); err == nil && filepath.IsAbs(dir) {
			found.Program = program
			break
		}
	}
	return found
}

// Server is the adb server on one port of this machine.
type Server wire.Adb

// Start starts the server unless it runs already, since adb would replace one of another version.
func (s Server) Start(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, startTime)
	defer cancel()
	if conn, err := s.dial(ctx); err == nil {
		return conn.Close()
	}
	if s.Program == "" {
		return wire.Fail(wire.NoAdb, installFix, "adb was not found")
	}
	cmd := exec.CommandContext(ctx, s.Program, "-P", strconv.Itoa(s.Port), "start-server")
	cmd.Env, cmd.WaitDelay = append([]string{}, s.Env...), time.Second
	if out, err := cmd.CombinedOutput(); err != nil {
		return wire.Fail(wire.NoAdb, "run `adb start-server` to see why", "adb's server did not start: %v: %s", err, strings.TrimSpace(string(out)))
	}
	return nil
}

func (s Server) dial(ctx context.Context) (net.Conn, error) {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(s.Port)))
	if err != nil {
		return nil, wire.Fail(wire.NoAdb, "run `adb start-server`", "adb's server does not answer on port %d", s.Port)
	}
	return conn, nil
}

// Refusal is the server's own reason for failing a request.
type Refusal string

func (r Refusal) Error() string { return "adb: " + string(r) }

// open makes some requests in turn on one connection, which then belongs to the last.
func (s Server) open(ctx context.Context, requests ...string) (net.Conn, error) {
	conn, err := s.dial(ctx)
	if err != nil {
		return nil, err
	}
	err = Within(ctx, conn, func() error {
		for _, text := range requests {
			if err := request(conn, text); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		_ = conn.Close()
		return nil, err
	}
	return conn, nil
}

// Within runs work on a connection, and closes the connection if ctx ends first.
func Within(ctx context.Context, conn io.Closer, work func() error) error {
	stop := context.AfterFunc(ctx, func() { _ = conn.Close() })
	err := work()
	if !stop() {
		return ctx.Err()
	}
	return err
}

func request(conn io.ReadWriter, text string) error {
	if len(text) > 0xffff {
		return wire.Fail(wire.TooLarge, "", "a request of %d bytes is more than adb takes", len(text))
	}
	if _, err := fmt.Fprintf(conn, "%04x%s", len(text), text); err != nil {
		return err
	}
	var status [4]byte
	if _, err := io.ReadFull(conn, status[:]); err != nil || string(status[:]) == "OKAY" {
		return err
	}
	reason, err := readText(conn)
	return cmp.Or[error](err, Refusal(reason))
}

// readText reads four hex digits of length, and that much text.
func readText(from io.Reader) (string, error) {
	var digits [4]byte
	if _, err := io.ReadFull(from, digits[:]); err != nil {
		return "", err
	}
	size, err := strconv.ParseUint(string(digits[:]), 16, 16)
	if err != nil {
		return "", err
	}
	text := make([]byte, size)
	_, err = io.ReadFull(from, text)
	return string(text), err
}
