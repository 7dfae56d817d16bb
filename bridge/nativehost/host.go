// Package nativehost passes messages between one browser profile's extension and the hub.
package nativehost

import (
	"context"
	"errors"
	"io"
	"sync"
	"sync/atomic"

	"github.com/segmentio/encoding/json"

	"layoutdelta/bridge/client"
	"layoutdelta/bridge/wire"
	"layoutdelta/bridge/wire/link"
)

// wake is how the extension says that the user needs the hub, even one that was stopped.
const wake = `"wake"`

type host struct {
	keeper *client.Keeper
	socket atomic.Pointer[link.Socket]
	// bulk holds long messages, which go out in parts so that short ones can pass them.
	bulk chan []byte

	mu      sync.Mutex // keeps frames whole
	browser io.Writer
}

// Run relays until the browser closes its end.
func Run(ctx context.Context, hub client.Hub, fromBrowser io.Reader, toBrowser io.Writer) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	h := &host{keeper: client.NewKeeper(hub), bulk: make(chan []byte, 16), browser: toBrowser}
	go h.keeper.Run(ctx, func(socket *link.Socket) { h.relay(ctx, socket) }, h.report)
	go h.writeBulk(ctx)
	for {
		message, err := readFrame(fromBrowser)
		if _, refused := errors.AsType[*wire.Error](err); refused {
			h.write(link.Refusal(err))
		} else if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		} else if string(message) == wake {
			h.keeper.Demand()
		} else if socket := h.socket.Load(); socket != nil {
			// The extension sends again what matters once it hears that the link is back.
			_ = socket.Write(message)
		}
	}
}

func (h *host) relay(ctx context.Context, socket *link.Socket) {
	h.socket.Store(socket)
	h.report(nil)
	for {
		message, err := socket.Read()
		if err != nil {
			break
		}
		if len(message) > maxFrame {
			select {
			case h.bulk <- message:
			case <-ctx.Done():
			}
			continue
		}
		var call struct {
			Method string
			Params json.RawMessage
		}
		if json.Unmarshal(message, &call) == nil && h.keeper.Hear(call.Method, call.Params) {
			break
		}
		h.write(message)
	}
	h.socket.Store(nil)
	h.report(wire.Fail(wire.HubUnreachable, "", "the link to the hub broke"))
}

// report tells the extension whether the hub can be reached.
func (h *host) report(err error) {
	var state wire.Link
	if err != nil {
		state.Error = wire.AsError(err)
	}
	message, _ := json.Marshal(map[string]any{"jsonrpc": "2.0", "method": wire.LinkChanged.Name, "params": state})
	h.write(message)
}

func (h *host) writeBulk(ctx context.Context) {
	for {
		select {
		case message := <-h.bulk:
			for len(message) > 0 {
				var frame []byte
				frame, message = firstPart(message)
				h.write(frame)
			}
		case <-ctx.Done():
			return
		}
	}
}

func (h *host) write(message []byte) {
	h.mu.Lock()
	defer h.mu.Unlock()
	// A browser that has gone closes our input too, which ends Run.
	_ = writeFrame(h.browser, message)
}
