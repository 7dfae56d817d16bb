package browser

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"sync"
	"testing"
	"time"

	"layoutdelta/bridge/session"
	"layoutdelta/bridge/wire"
)

// crowd is a browser with many tabs, which notes the commands that it gets.
type crowd struct {
	tabs     int
	out      chan []byte
	closed   chan struct{}
	once     sync.Once
	commands []string
}

func (c *crowd) Read() ([]byte, error) {
	select {
	case message := <-c.out:
		return message, nil
	case <-c.closed:
		return nil, io.EOF
	}
}

func (c *crowd) Write(message []byte) error {
	command := decode[struct {
		ID     int
		Method string
		Params struct{ Discover bool }
	}](json.RawMessage(message))
	c.commands = append(c.commands, command.Method)
	for tab := 0; command.Params.Discover && tab < c.tabs; tab++ {
		address := []string{"https://app.test/", "file:///notes.txt"}[tab%2]
		c.out <- fmt.Appendf(nil, `{"method":"Target.targetCreated","params":{"targetInfo":{"targetId":"%d","type":"page","url":%q}}}`, tab, address)
	}
	c.out <- fmt.Appendf(nil, `{"id":%d,"result":{}}`, command.ID)
	return nil
}

func (c *crowd) Close() error {
	c.once.Do(func() { close(c.closed) })
	return nil
}

func TestHundredsOfTabsAreListedUntouchedAndLetGoWhenUnused(t *testing.T) {
	owner, restarted, stranger := wire.Agent{ID: "a", Project: "/app"}, wire.Agent{ID: "b", Project: "/app"}, wire.Agent{ID: "c", Project: "/other"}
	connected := []wire.Agent{restarted}
	registry := session.NewRegistry(func(agent wire.Agent, s session.Session) bool { return s.(*Target).Admit(agent) })
	fleet := NewFleet(t.Context(), FleetOptions{Profiles: t.TempDir(), Sessions: registry, Agents: func() []wire.Agent { return connected }})
	browser := &crowd{tabs: 600, out: make(chan []byte), closed: make(chan struct{})}
	r := &remote{kind: wire.Attached, owner: owner}
	fleet.join(r, browser, func() {})
	if err := r.discover(t.Context()); err != nil {
		t.Fatal(err)
	}
	if got := slices.Compact(browser.commands); !slices.Equal(got, []string{"Target.setDiscoverTargets"}) {
		t.Errorf("the browser got %v", got)
	}
	if _, err := registry.Resolve(owner, ""); !wire.Is(err, wire.NoSession) {
		t.Errorf("a call with no session got %v", err)
	}
	r.wanted = time.Time{}
	fleet.sweep()
	if own, others := len(registry.Reachable(restarted)), len(registry.Reachable(stranger)); own != 300 || others != 0 {
		t.Errorf("the project reaches %d pages, and another %d", own, others)
	}
	r.wanted, connected = time.Time{}, []wire.Agent{stranger}
	fleet.sweep()
	<-r.gone
	if left := len(registry.Reachable(owner)); left != 0 {
		t.Errorf("%d sessions are left", left)
	}
}

func TestOnlyLoopbackEndpointsAreRead(t *testing.T) {
	for endpoint, want := range map[string]wire.Code{
		"9222": "", "localhost:9222": "", "http://[::1]:9222": "", "ws://127.0.0.1:9222/devtools/browser/x": "",
		"http://app.test:9222": wire.NotAllowed, "ws://localhost.app.test:9222": wire.NotAllowed, "http://localhost:1@app.test:9222": wire.NotAllowed,
		"http://localhost": wire.BadInput, "file:///tmp/x": wire.BadInput, " ": wire.BadInput,
	} {
		if _, err := readEndpoint(endpoint); (err == nil) != (want == "") || (err != nil && !wire.Is(err, want)) {
			t.Errorf("%q gave %v, want %q", endpoint, err, want)
		}
	}
}
