// Package client is the one way to reach the hub. It starts the hub when there is none, and
// reconnects when the link breaks.
package client

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"layoutdelta/bridge/system/detach"
	"layoutdelta/bridge/wire"
	"layoutdelta/bridge/wire/link"
)

const (
	startTimeout = 10 * time.Second
	startPoll    = 5 * time.Millisecond
)

// Hub says where the hub lives and how to start it.
type Hub struct {
	Home  string
	Build wire.Build
	// Command starts a hub that writes a wire.Error to standard output if it cannot run.
	Command []string
}

// dial connects to a hub that is already running.
func (h Hub) dial(ctx context.Context) (*link.Socket, error) {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	socket, err := link.Dial(ctx, h.Home, h.Build)
	if wire.Is(err, wire.Internal) {
		return nil, wire.Fail(wire.HubStopped, "any tool call or note starts it", "the hub is not running")
	}
	return socket, err
}

// reach connects to the hub, starting it if need be. Starters take turns, so one hub starts.
func (h Hub) reach(ctx context.Context) (*link.Socket, error) {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	socket, err := h.dial(ctx)
	if err == nil || wire.Is(err, wire.RestartMe) {
		return socket, err
	}
	dir, err := link.RunDir(h.Home)
	if err != nil {
		return nil, wire.Fail(wire.HubUnreachable, "set LD_HOME to a folder that you can write to", "%v", err)
	}
	turn := flock.New(filepath.Join(dir, "start.lock"))
	if _, err := turn.TryLockContext(ctx, startPoll); err != nil {
		return nil, h.silent()
	}
	defer turn.Close()

	var exited <-chan error
	for {
		socket, err := h.dial(ctx)
		if err == nil || wire.Is(err, wire.RestartMe) {
			return socket, err
		}
		if exited == nil && !running(dir) {
			if exited, err = h.start(); err != nil {
				return nil, wire.Fail(wire.HubUnreachable, "reinstall layout-delta", "the hub could not be started: %v", err)
			}
		}
		select {
		case failure := <-exited:
			if failure != nil {
				return nil, failure
			}
			exited = nil
		case <-time.After(startPoll):
		case <-ctx.Done():
			return nil, h.silent()
		}
	}
}

func (h Hub) silent() error {
	return wire.Fail(wire.HubUnreachable, "see "+h.logPath(), "the hub did not answer within %v", startTimeout)
}

func (h Hub) logPath() string { return filepath.Join(h.Home, "hub.log") }

func running(runDir string) bool {
	lock := link.HubLock(runDir)
	defer lock.Close()
	free, _ := lock.TryLock()
	return !free
}

// start launches a hub. When it exits, the channel yields the failure that it reported, if any.
func (h Hub) start() (<-chan error, error) {
	logFile, err := os.OpenFile(h.logPath(), os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	if err != nil {
		return nil, err
	}
	defer logFile.Close()
	var report bytes.Buffer
	cmd, err := detach.Start(func() *exec.Cmd {
		cmd := exec.Command(h.Command[0], h.Command[1:]...)
		cmd.Dir, cmd.Stdout, cmd.Stderr = h.Home, &report, logFile
		return cmd
	})
	if err != nil {
		return nil, err
	}
	exited := make(chan error, 1)
	go func() {
		_ = cmd.Wait()
		var failure wire.Error
		if json.Unmarshal(report.Bytes(), &failure) == nil {
			exited <- &failure
		}
		close(exited)
	}()
	return exited, nil
}

// Once connects to a running hub for a few calls. It never starts one, and never replaces one.
func (h Hub) Once(ctx context.Context) (*link.Conn, error) {
	h.Build.Stamp = 0
	return plainLink(h.dial(ctx))
}

// Start connects for a few calls by someone who is no agent, starting the hub if need be.
func (h Hub) Start(ctx context.Context) (*link.Conn, error) { return plainLink(h.reach(ctx)) }

func plainLink(socket *link.Socket, err error) (*link.Conn, error) {
	if err != nil {
		return nil, err
	}
	return link.NewConn(socket, func(context.Context, *link.Conn, string, json.RawMessage) (any, error) { return nil, nil }), nil
}

// Stop ends the hub and waits until it has gone. It reports whether one was running.
func (h Hub) Stop(ctx context.Context) (bool, error) {
	conn, err := h.Once(ctx)
	if wire.Is(err, wire.HubStopped) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	// The hub may close the link before its answer is out; the lock tells whether it went.
	_, _ = wire.StopHub.Call(ctx, conn, wire.None{})
	conn.Close()
	dir, err := link.RunDir(h.Home)
	if err != nil {
		return false, err
	}
	for deadline := time.Now().Add(startTimeout); running(dir); time.Sleep(startPoll) {
		if time.Now().After(deadline) {
			return false, h.silent()
		}
	}
	return true, nil
}
