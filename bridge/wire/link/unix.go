package link

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

const (
	socketName = "hub.sock"
	// maxSocketPath is what sockaddr_un holds on macOS, the shortest of our systems.
	maxSocketPath = 103
)

// RunDir makes and returns the folder, open to the user alone, that holds the socket and the locks.
func RunDir(home string) (string, error) {
	dir := filepath.Join(home, "run")
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	return dir, os.Chmod(dir, 0o700)
}

// HubLock is held by the hub for as long as it runs.
func HubLock(runDir string) *flock.Flock { return flock.New(filepath.Join(runDir, "hub.lock")) }

// Listen opens the hub's socket. The caller holds HubLock, so a file in the way is a dead hub's.
func Listen(runDir string) (net.Listener, error) {
	if err := os.Remove(filepath.Join(runDir, socketName)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return byShortPath(runDir, func(path string) (net.Listener, error) { return net.Listen("unix", path) })
}

func dialUnix(ctx context.Context, home string) (net.Conn, error) {
	return byShortPath(filepath.Join(home, "run"), func(path string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "unix", path)
	})
}

// byShortPath calls open with a path to the socket that fits an address, going through a
// short-lived link in a private folder when the real one does not.
func byShortPath[T any](runDir string, open func(path string) (T, error)) (T, error) {
	path := filepath.Join(runDir, socketName)
	if len(path) <= maxSocketPath {
		return open(path)
	}
	short, err := os.MkdirTemp("/tmp", "ld")
	if err == nil {
		defer os.RemoveAll(short)
		err = os.Symlink(runDir, filepath.Join(short, "run"))
	}
	if err != nil {
		var none T
		return none, fmt.Errorf("%s is too long for a socket, so set LD_HOME to a shorter path: %w", path, err)
	}
	return open(filepath.Join(short, "run", socketName))
}
