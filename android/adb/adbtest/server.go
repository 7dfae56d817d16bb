package adbtest

import (
	"net"
	"os"
	"os/exec"
	"strconv"
	"testing"

	"layoutdelta/android/adb"
	"layoutdelta/bridge/wire"
)

// NewAdb returns the way to the real adb, with a home and a port of its own, and set to look for no
// device by itself. Its server, once started, ends with the test.
func NewAdb(t *testing.T) wire.Adb {
	t.Helper()
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	port, home := strconv.Itoa(free.Addr().(*net.TCPAddr).Port), t.TempDir()
	_ = free.Close()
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

// Run runs adb, whose exit status says little: `adb connect` exits 0 when it fails.
func Run(way wire.Adb, args ...string) {
	cmd := exec.Command(way.Program, args...)
	cmd.Env = way.Env
	_ = cmd.Run()
}
