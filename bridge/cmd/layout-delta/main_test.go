package main

import (
	"bufio"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"layoutdelta/bridge/client"
	"layoutdelta/bridge/setup"
	"layoutdelta/bridge/setup/clients"
	"layoutdelta/bridge/wire"
	"layoutdelta/bridge/wire/link"
)

// TestMain lets this test binary be layout-delta, of whatever build a test wants.
func TestMain(m *testing.M) {
	if stamp = os.Getenv("TEST_STAMP"); stamp != "" {
		version = "v" + stamp
		main()
		return
	}
	os.Exit(m.Run())
}

type install struct {
	*testing.T
	dir, home string
	env       []string
	// held is a pipe's end that every process inherits, a hub too.
	held *os.File
}

func newInstall(t *testing.T, env ...string) install {
	t.Parallel()
	dir := t.TempDir()
	ended, held, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	// Too long for a socket's address, as it can be on any system.
	in := install{t, dir, filepath.Join(dir, strings.Repeat("long", 25)), env, held}
	// A hub that is still starting would miss one stop, and write to the folder as it is removed.
	t.Cleanup(func() {
		defer ended.Close()
		_ = held.Close()
		for err = os.ErrDeadlineExceeded; errors.Is(err, os.ErrDeadlineExceeded); _, err = ended.Read(make([]byte, 1)) {
			_, _ = install{T: t, dir: dir, home: in.home}.run("1", "stop")
			_ = ended.SetReadDeadline(time.Now().Add(100 * time.Millisecond))
		}
	})
	return in
}

func (in install) command(stamp string, args ...string) *exec.Cmd {
	cmd := exec.Command(os.Args[0], args...)
	cmd.Dir, cmd.ExtraFiles = in.dir, []*os.File{in.held}
	cmd.Env = append([]string{"TEST_STAMP=" + stamp, "HOME=" + in.dir, "LD_HOME=" + in.home, "GORACE=atexit_sleep_ms=0"}, in.env...)
	return cmd
}

func (in install) run(stamp string, args ...string) (string, error) {
	out, err := in.command(stamp, args...).CombinedOutput()
	return string(out), err
}

func (in install) expect(succeeds bool, want string, args ...string) {
	in.Helper()
	if out, err := in.run("1", args...); (err == nil) != succeeds || !strings.Contains(out, want) {
		in.Fatalf("%v: got %q, %v; want %q", args, out, err, want)
	}
}

// status is zero while no hub runs.
func (in install) status() (status wire.Status) {
	out, _ := in.run("1", "status", "--json")
	_ = json.Unmarshal([]byte(out), &status)
	return status
}

func (in install) await(what string, holds func(wire.Status) bool) {
	in.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(in.status()); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			in.Fatalf("%s: never, and the status is %+v", what, in.status())
		}
	}
}

func (in install) start(cmd *exec.Cmd) {
	if err := cmd.Start(); err != nil {
		in.Fatal(err)
	}
	in.Cleanup(func() { _ = errors.Join(cmd.Process.Kill(), cmd.Wait()) })
}

func listening(s wire.Status) bool {
	return len(s.Agents) == 1 && s.Agents[0].Activity == wire.Listening
}

func TestManyCallersAtOnceStartOneHub(t *testing.T) {
	in := newInstall(t)
	in.expect(false, "the hub is not running", "status")
	outs := make([]string, 6)
	var wg sync.WaitGroup
	for i := range outs {
		wg.Go(func() { outs[i], _ = in.run("1", "call", "status") })
	}
	wg.Wait()
	for _, out := range outs {
		if !strings.Contains(out, fmt.Sprintf("pid %d\n", in.status().PID)) {
			t.Fatalf("a caller saw another hub: %s", out)
		}
	}
	in.expect(false, "a hub is already running", "serve")
	if info, err := os.Stat(filepath.Join(in.home, "run")); err != nil || info.Mode().Perm() != 0o700 {
		t.Fatalf("the socket's folder: %v, %v", info, err)
	}
	in.expect(true, "The hub has stopped", "stop")
	in.expect(true, "The hub is not running", "stop")
}

func TestAnIdleHubExits(t *testing.T) {
	in := newInstall(t, "LD_IDLE_EXIT_MINUTES=0.02")
	in.expect(true, "Hub: v1", "call", "status")
	// Asking the hub would keep it up, so this waits for its lock.
	lock := link.HubLock(filepath.Join(in.home, "run"))
	if _, err := lock.TryLockContext(t.Context(), 50*time.Millisecond); errors.Join(err, lock.Close()) != nil {
		t.Fatal(err)
	}
	in.expect(false, "the hub is not running", "status")
}

func TestANewerBuildReplacesTheHubAndAWaitCarriesOn(t *testing.T) {
	in := newInstall(t)
	in.start(in.command("1", "call", "wait_for_message", `{"timeoutSec": 50}`))
	in.await("listening", listening)
	if out, err := in.run("2", "window"); err != nil {
		t.Fatal(out, err)
	}
	in.await("listening to the new hub", func(s wire.Status) bool { return s.Build.Version == "v2" && listening(s) })
	in.expect(true, "Hub: v2", "call", "status", "--agent", "old")

	stale := client.Hub{Home: in.home, Build: wire.Build{Protocol: wire.Protocol - 1}, Command: []string{"false"}}
	if _, err := stale.Start(t.Context()); !wire.Is(err, wire.RestartMe) || !strings.Contains(err.Error(), "restart me") {
		t.Fatalf("a build that cannot speak to the hub got %v", err)
	}
}

func TestBadInputNamesItsCause(t *testing.T) {
	in := newInstall(t)
	in.expect(false, `there is no tool "nope"`, "call", "nope")
	in.expect(false, "must be one JSON object", "call", "status", "{oops")
	in.expect(false, "text is required", "call", "reply_in_window", `{"text": " "}`)
	in.expect(false, "timeoutSec must be of type integer, not string", "call", "wait_for_message", `{"timeoutSec": "5"}`)
	in.expect(false, "timeoutSec is 0, but must be from 1 to 50", "call", "wait_for_message", `{"timeoutSec": 0}`)
	in.expect(false, `status is "ok", but must be one of done, error, working`, "call", "reply_in_window", `{"text": "x", "status": "ok"}`)
	in.expect(false, `project is "/no/such", but must be a folder`, "call", "wait_for_message", `{"project": "/no/such"}`)
	in.expect(false, "the reply has 10001 characters", "call", "reply_in_window", `{"text": "`+strings.Repeat("я", 10_001)+`"}`)
	in.expect(false, `--tools names "everything"`, "--tools", "everything")
	in.expect(false, `--port is "x"`, "--port", "x", "status")
	in.expect(false, "--new-token goes with --http", "setup", "--new-token")
	in.expect(false, `unexpected argument "stauts"; see layout-delta --help`, "stauts")
	in.expect(false, "TOOL is missing; see layout-delta call --help", "call")
	in.expect(false, "unknown flag: --json; see layout-delta stop --help", "stop", "--json")

	in.expect(true, "stopped", "stop")
	for path, want := range map[string]string{filepath.Join(in.home, "inbox.db"): "inbox.db is damaged", filepath.Join(in.dir, "layout-delta.config.json"): "config.json: line 1"} {
		if err := os.WriteFile(path, []byte(strings.Repeat("broken ", 9000)), 0o600); err != nil {
			t.Fatal(err)
		}
		in.expect(false, want, "call", "status")
		_ = os.Remove(path)
	}
}

func TestAClientThatWasUninstalledDoesNotKeepTheRestFromBeingRemoved(t *testing.T) {
	in := newInstall(t)
	manifest := filepath.Join(in.dir, "manifest.json")
	done := setup.Done{Hosts: []string{manifest}, Clients: []clients.Registration{{Client: "codex"}}}
	if err := errors.Join(os.WriteFile(manifest, nil, 0o600), setup.Record(in.home).Save(done)); err != nil {
		t.Fatal(err)
	}
	in.expect(true, "Setup has added nothing to zed", "setup", "--remove", "--client", "zed")
	in.expect(false, "remove the server from codex yourself", "setup", "--remove")
	if _, err := os.Stat(manifest); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("the manifest: %v", err)
	}
	in.expect(true, "Removed the native host", "setup", "--remove")
}

func TestBadFramesCostNobodyTheirConnection(t *testing.T) {
	in := newInstall(t)
	in.start(in.command("1", "call", "wait_for_message", `{"timeoutSec": 50}`))
	in.await("listening", listening)
	host := in.command("1", "chrome-extension://id/", "--parent-window=0")
	toHost, _ := host.StdinPipe()
	stdout, _ := host.StdoutPipe()
	in.start(host)
	fromHost := bufio.NewReader(stdout)
	for _, step := range [][2]string{
		{"", `"link.changed","params":{}`},
		{"{oops", "is not JSON"},
		{strings.Repeat(" ", wire.MaxMessage+1), "is over the limit"},
		{"[1]", "is not JSON-RPC"},
		{`{"jsonrpc":"2.0","id":1,"method":"nope"}`, `has no method \"nope\"`},
		{`{"jsonrpc":"2.0","id":2,"method":"agent.wait","params":{}}`, "is for agents"},
		{`{"jsonrpc":"2.0","id":3,"method":"browser.sync","params":{"tabs":7}}`, "are malformed"},
		{`{"jsonrpc":"2.0","id":4,"method":"hub.status"}`, `"activity":"listening"`},
	} {
		if step[0] != "" {
			_ = binary.Write(toHost, binary.NativeEndian, uint32(len(step[0])))
			_, _ = io.WriteString(toHost, step[0])
		}
		var size uint32
		_ = binary.Read(fromHost, binary.NativeEndian, &size)
		if answer, _ := io.ReadAll(io.LimitReader(fromHost, int64(size))); !strings.Contains(string(answer), step[1]) {
			t.Fatalf("%.40s: got %s, want %s", step[0], answer, step[1])
		}
	}
}

func TestThePortAnswersOnlyItsOwnPages(t *testing.T) {
	in := newInstall(t)
	in.expect(true, "Demo: http://127.0.0.1:", "call", "status")
	demo := in.status().Demo
	for _, test := range []struct {
		path, host, origin string
		want               int
	}{
		{"", "", "", http.StatusOK},
		{"health", "", strings.TrimSuffix(demo, "/"), http.StatusOK},
		{"health", "", "http://localhost:1", http.StatusForbidden},
		{"health", "", "null", http.StatusForbidden},
		{"health", "shop.example.com", "", http.StatusForbidden},
		{"rpc", "", "", http.StatusNotFound},
	} {
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, demo+test.path, nil)
		request.Host = test.host
		request.Header.Set("Origin", test.origin)
		response, err := http.DefaultClient.Do(request)
		if err != nil || response.Body.Close() != nil || response.StatusCode != test.want {
			t.Errorf("%+v: got %v, %v", test, response, err)
		}
	}
}
