package adbtest

import (
	"net"
	"os"
	"os/exec"
	"strconv"
	"sync/atomic"
	"testing"

	"layoutdelta/android/adb"
	"layoutdelta/bridge/wire"
)

// NewAdb returns the way to the real adb, with a home and a port of its own, and set to look for no
// device by itself. Its server, once started, ends with the test.
func NewAdb(t *testing.T) wire.Adb {
	t.Helper()
	port, home := freePort(t), t.TempDir()
	way := adb.Find([]string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + home, "TMPDIR=" + home, "ANDROID_ADB_SERVER_PORT=" + port,
		"ADB_MDNS=0", "ADB_EMU=0", "ADB_USB=0", "ADB_LOCAL_TRANSPORT_MAX_PORT=0",
	})
	if way.Program == "" {
		t.Fatal("adb was not found: run `make adb`")
	}
	t.Cleanup(func() { Run(way, "kill-server") })
	return way
}

var portsTried atomic.Int32

// freePort stays below the ports that the system hands out, where another test could be given the
// same one before adb has taken it.
func freePort(t *testing.T) string {
	const first, count = 20_000, 10_000
	for range 100 {
		port := strconv.Itoa(first + (os.Getpid()*100+int(portsTried.Add(1)))%count)
		if free, err := net.Listen("tcp", "127.0.0.1:"+port); err == nil && free.Close() == nil {
			return port
		}
	}
	t.Fatal("no port is free")
	return ""
}

// Run runs adb, whose exit status says little: `adb connect` exits 0 when it fails.
func Run(way wire.Adb, args ...string) {
	cmd := exec.Command(way.Program, args...)
	cmd.Env = way.Env
	_ = cmd.Run()
}
