package device

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"maps"
	"net"
	"slices"
	"time"

	// It reads a tree of a thousand nodes in a third of the standard package's time.
	"github.com/segmentio/encoding/json"

	"layoutdelta/android/adb"
	"layoutdelta/android/device/screen"
	"layoutdelta/bridge/wire"
)

const (
	// agentProtocol is PROTOCOL in the agent's Conversation.kt, which describes the messages.
	agentProtocol = 1
	maxPart       = 32 << 20
	maxOverrides  = 500
)

// agent is a connection to the library inside an app. The app's live edits last as long as it does.
type agent struct {
	conn   net.Conn
	from   *bufio.Reader
	origin screen.Origin
	// clock is the agent's, in milliseconds, as it was some time before heard.
	clock int64
	heard time.Time
}

type request struct {
	Type string `json:"type"`
	// Until is when, on the agent's clock, the request lapses.
	Until   int64                    `json:"until"`
	Picture bool                     `json:"picture,omitempty"`
	Known   string                   `json:"known,omitempty"`
	Rest    bool                     `json:"rest,omitempty"`
	Changes map[string]screen.Change `json:"changes"`
}

type answer struct {
	Protocol int
	Now      int64
	Error    string
	Busy     bool
	Screen   json.RawMessage
	Digest   string
	Failures map[string]string
	picture  []byte
}

func (d *Device) dropAgent() {
	if d.agent != nil {
		_ = d.agent.conn.Close()
		d.agent = nil
	}
}

// meetAgent connects to the app in front. An app that has just ended leaves the device with no agent.
func (d *Device) meetAgent(ctx context.Context, front front) error {
	timed, cancel := context.WithTimeout(ctx, d.fleet.patience)
	defer cancel()
	conn, err := d.adb.Open(timed, d.about.Serial, "localabstract:"+front.socket)
	if _, refused := errors.AsType[adb.Refusal](err); refused {
		return nil
	} else if err != nil {
		return d.silent(err)
	}
	d.agent = &agent{conn: conn, from: bufio.NewReader(conn), origin: screen.Origin{Package: front.app, Run: front.socket}}
	_, err = d.call(ctx, request{Type: "hello"})
	return err
}

func (d *Device) silent(err error) error {
	return wire.Fail(wire.LinkStalled, "resume the app if a debugger holds it; else plug the device in again", "the app on device %q does not answer: %v", d.about.Serial, err)
}

// call drops the agent if no answer comes. The request lapses on the device before it does here.
func (d *Device) call(ctx context.Context, r request) (reply answer, err error) {
	a := d.agent
	// A caller that leaves must not cut the connection, and the live edits with it.
	timed, cancel := context.WithTimeout(context.WithoutCancel(ctx), d.fleet.patience)
	defer cancel()
	r.Until = a.clock + (time.Since(a.heard) + d.fleet.patience/2).Milliseconds()
	if err := adb.Within(timed, a.conn, func() error { return a.exchange(r, &reply) }); err != nil {
		d.dropAgent()
		return reply, d.silent(err)
	}
	a.clock, a.heard = reply.Now, time.Now()
	switch {
	case reply.Protocol != agentProtocol:
		d.dropAgent()
		return reply, wire.Fail(wire.ScreenUnread, "use the agent library of this release", "the app's agent speaks protocol %d, not %d", reply.Protocol, agentProtocol)
	case reply.Busy:
		return reply, wire.Fail(wire.AppBusy, "try again; resume the app if a debugger holds it", "the app's UI thread is busy")
	case reply.Error != "":
		return reply, wire.Fail(wire.ScreenUnread, "try again", "the agent in the app failed: %.300q", reply.Error)
	}
	return reply, nil
}

func (a *agent) exchange(r request, reply *answer) error {
	text, err := json.Marshal(r)
	if err != nil {
		return err
	}
	if _, err := a.conn.Write(append(binary.BigEndian.AppendUint32(nil, uint32(len(text))), text...)); err != nil {
		return err
	}
	if text, err = readPart(a.from); err != nil {
		return err
	}
	if reply.picture, err = readPart(a.from); err != nil {
		return err
	}
	return json.Unmarshal(text, reply)
}

func readPart(from io.Reader) ([]byte, error) {
	var size uint32
	if err := binary.Read(from, binary.BigEndian, &size); err != nil {
		return nil, err
	} else if size > maxPart {
		return nil, errors.New("its answer is too large")
	}
	part := make([]byte, size)
	_, err := io.ReadFull(from, part)
	return part, err
}

// askAgent returns no sight, and drops the agent, if its app is not in front.
func (d *Device) askAgent(ctx context.Context, want wanted) (*sight, error) {
	r, origin := request{Type: "capture", Picture: want.picture, Rest: want.atRest}, d.agent.origin
	if before := d.latest.Load(); before != nil {
		r.Known = before.picture.digest
	}
	reply, err := d.call(ctx, r)
	if err != nil {
		return nil, err
	}
	seen, err := d.build(origin, screen.Digest(reply.Screen), func() (reading *screen.Reading, _ error) {
		reading = &screen.Reading{}
		_ = json.Unmarshal(reply.Screen, reading) // Build refuses what is left of a malformed one
		return reading, nil
	})
	if err != nil {
		return nil, err
	}
	if seen.live = true; !seen.Front {
		d.dropAgent()
		return nil, nil
	}
	if len(reply.picture) > 0 {
		seen.picture = picture{digest: reply.Digest, data: reply.picture}
	}
	return seen, nil
}

// Override makes some edits the only ones that the app shows. Those that can be shown are, even if
// another fails.
func (d *Device) Override(ctx context.Context, overrides wire.Overrides) (none wire.None, err error) {
	if len(overrides.Edits) > maxOverrides {
		return none, wire.Fail(wire.TooLarge, "reset some", "there are %d live edits, and the limit is %d", len(overrides.Edits), maxOverrides)
	}
	release, err := d.take(ctx)
	if err != nil {
		return none, err
	}
	defer release()
	seen := d.latest.Load()
	if d.agent == nil || seen == nil || seen.Run != d.agent.origin.Run {
		return none, errNoAgent
	}
	changes := map[string]screen.Change{}
	for _, edit := range overrides.Edits {
		// An edit of a node that has scrolled away comes again with the node.
		if n, err := seen.One(edit.Ref); err == nil {
			by := edit.Delta
			changes[n.ID()] = screen.Change{Dx: seen.Px(by.Dx), Dy: seen.Px(by.Dy), Dw: seen.Px(by.Dw), Dh: seen.Px(by.Dh), Hidden: edit.Hidden}
		}
	}
	reply, err := d.call(ctx, request{Type: "override", Changes: changes})
	if reasons := slices.Sorted(maps.Values(reply.Failures)); len(reasons) > 0 {
		return none, wire.Fail(wire.EditFailed, "the note carries the edit all the same", "the app cannot show an edit: %.300s", reasons[0])
	}
	return none, err
}
