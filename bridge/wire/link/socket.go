// Package link carries the hub's protocol: JSON-RPC over a WebSocket on a Unix socket.
package link

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"

	"nhooyr.io/websocket"

	"layoutdelta/bridge/wire"
)

const buildHeader = "Layout-Delta-Build"

// Socket carries whole messages. One goroutine may read while others write.
type Socket struct{ ws *websocket.Conn }

func newSocket(ws *websocket.Conn) *Socket {
	ws.SetReadLimit(wire.MaxMessage)
	return &Socket{ws}
}

// Dial connects to the hub under home. A hub that turns this build away answers with a wire.Error.
func Dial(ctx context.Context, home string, build wire.Build) (*Socket, error) {
	transport := &http.Transport{
		DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) { return dialUnix(ctx, home) },
	}
	defer transport.CloseIdleConnections()
	introduction, err := json.Marshal(build)
	if err != nil {
		return nil, err
	}
	ws, response, err := websocket.Dial(ctx, "ws://hub/rpc", &websocket.DialOptions{
		HTTPClient: &http.Client{Transport: transport},
		HTTPHeader: http.Header{buildHeader: {string(introduction)}},
	})
	if err == nil {
		return newSocket(ws), nil
	}
	var refusal wire.Error
	if response != nil && json.NewDecoder(response.Body).Decode(&refusal) == nil {
		return nil, &refusal
	}
	return nil, fmt.Errorf("dial the hub: %w", err)
}

// Accept completes a client's Dial, unless admit turns its build away.
func Accept(w http.ResponseWriter, r *http.Request, admit func(wire.Build) error) (*Socket, error) {
	var build wire.Build
	err := json.Unmarshal([]byte(r.Header.Get(buildHeader)), &build)
	if err != nil {
		err = wire.Fail(wire.BadInput, "", "the %s header is missing or malformed", buildHeader)
	} else {
		err = admit(build)
	}
	if err != nil {
		w.WriteHeader(http.StatusConflict)
		_ = json.NewEncoder(w).Encode(wire.AsError(err))
		return nil, err
	}
	ws, err := websocket.Accept(w, r, nil)
	if err != nil {
		return nil, err
	}
	return newSocket(ws), nil
}

// AcceptStranger accepts a link whose Origin the caller has checked. It takes only short messages
// until it is trusted.
func AcceptStranger(w http.ResponseWriter, r *http.Request) (*Socket, error) {
	const short = 4 << 10
	ws, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		return nil, err
	}
	ws.SetReadLimit(short)
	return &Socket{ws}, nil
}

// Trust lifts the limit on a stranger's messages.
func (s *Socket) Trust() { s.ws.SetReadLimit(wire.MaxMessage) }

// Read waits for the next message.
func (s *Socket) Read() ([]byte, error) {
	_, message, err := s.ws.Read(context.Background())
	return message, err
}

// Write sends a message. A peer that stops reading loses its link rather than stall the writer.
func (s *Socket) Write(message []byte) error {
	if len(message) > wire.MaxMessage {
		return wire.Fail(wire.TooLarge, "send less", "a message of %d bytes is over the limit of %d", len(message), wire.MaxMessage)
	}
	ctx, cancel := context.WithTimeout(context.Background(), writeTimeout)
	defer cancel()
	return s.ws.Write(ctx, websocket.MessageText, message)
}

// Close ends the link at once.
func (s *Socket) Close() error { return s.ws.CloseNow() }
