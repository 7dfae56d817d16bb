package link

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io"
	"log"
	"runtime/debug"
	"time"

	"github.com/sourcegraph/jsonrpc2"

	"layoutdelta/bridge/wire"
)

const writeTimeout = 10 * time.Second

// ErrClosed is what a call returns when its link breaks. The other end may have acted on it.
var ErrClosed = errors.New("the link closed")

// Handler answers one request. Its context ends with the link.
type Handler func(ctx context.Context, from *Conn, method string, params json.RawMessage) (any, error)

// Conn is one end of a link. Requests are answered side by side; notifications, in order.
type Conn struct{ rpc *jsonrpc2.Conn }

// NewConn speaks JSON-RPC over socket until either end closes it.
func NewConn(socket *Socket, handle Handler) *Conn {
	c := &Conn{}
	d := dispatcher{c, socket, handle, make(chan struct{})}
	c.rpc = jsonrpc2.NewConn(context.Background(), stream{socket}, d, jsonrpc2.SetLogger(log.New(io.Discard, "", 0)))
	close(d.ready)
	return c
}

// Call sends a request and decodes its result.
func (c *Conn) Call(ctx context.Context, method string, params, result any) error {
	// No id is used twice: a browser's port outlives a hub, and may bring the next one a late answer.
	waiter, err := c.rpc.DispatchCall(ctx, method, params, jsonrpc2.PickID(jsonrpc2.ID{Str: rand.Text(), IsString: true}))
	if err != nil {
		if wire.Is(err, wire.TooLarge) {
			return err
		}
		return ErrClosed
	}
	err = waiter.Wait(ctx, result)
	if errors.Is(err, jsonrpc2.ErrClosed) {
		return ErrClosed
	}
	if failure, ok := errors.AsType[*jsonrpc2.Error](err); ok && failure.Data != nil {
		var cause wire.Error
		if json.Unmarshal(*failure.Data, &cause) == nil {
			return &cause
		}
	}
	return err
}

// Notify sends a message that has no answer. A broken link shows through Done.
func Notify[P any](to *Conn, method wire.Method[P, wire.None], params P) {
	_ = to.rpc.Notify(context.Background(), method.Name, params)
}

// Done is closed when the link ends.
func (c *Conn) Done() <-chan struct{} { return c.rpc.DisconnectNotify() }

// Close ends the link.
func (c *Conn) Close() { _ = c.rpc.Close() }

type dispatcher struct {
	conn   *Conn
	socket *Socket
	handle Handler
	ready  chan struct{}
}

func (d dispatcher) Handle(ctx context.Context, rpc *jsonrpc2.Conn, request *jsonrpc2.Request) {
	<-d.ready
	if request.Notif {
		_, _ = d.answer(ctx, request)
		return
	}
	go func() {
		result, err := d.answer(ctx, request)
		// What a handler makes of the link's end is no answer.
		if err == nil && ctx.Err() == nil {
			err = d.reply(request.ID, result)
		}
		if err != nil {
			_ = rpc.ReplyWithError(ctx, request.ID, rpcError(err))
		}
	}()
}

// reply encodes a result once. The library would scan it three times more, and a tree or a picture is large.
func (d dispatcher) reply(id jsonrpc2.ID, result any) error {
	message, err := json.Marshal(struct {
		Version string      `json:"jsonrpc"`
		ID      jsonrpc2.ID `json:"id"`
		Result  any         `json:"result"`
	}{"2.0", id, result})
	if err != nil {
		return err
	}
	return d.socket.Write(message)
}

func (d dispatcher) answer(ctx context.Context, request *jsonrpc2.Request) (result any, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			log.Printf("%s panicked: %v\n%s", request.Method, cause, debug.Stack())
			err = wire.Fail(wire.Internal, "report it, with the hub's log", "%s failed: %v", request.Method, cause)
		}
	}()
	params := json.RawMessage("{}")
	if request.Params != nil {
		params = *request.Params
	}
	return d.handle(ctx, d.conn, request.Method, params)
}

func rpcError(err error) *jsonrpc2.Error {
	cause := wire.AsError(err)
	failure := &jsonrpc2.Error{Code: jsonrpc2.CodeInternalError, Message: cause.Message}
	failure.SetError(cause)
	return failure
}

// Refusal is the JSON-RPC answer to a message that could not be read, and so has no id.
func Refusal(err error) []byte {
	message, _ := json.Marshal(map[string]any{"jsonrpc": "2.0", "id": nil, "error": rpcError(err)})
	return message
}

// stream refuses a malformed message and reads on, where jsonrpc2 would close the link.
// The objects code themselves, and going through package json would scan each message twice more.
type stream struct{ *Socket }

func (s stream) WriteObject(object any) error {
	message, err := object.(json.Marshaler).MarshalJSON()
	if err != nil {
		return err
	}
	return s.Write(message)
}

func (s stream) ReadObject(object any) error {
	for {
		message, err := s.Read()
		if err != nil {
			return err
		}
		if err = object.(json.Unmarshaler).UnmarshalJSON(message); err == nil {
			return nil
		}
		if err := s.Write(Refusal(wire.Fail(wire.BadInput, "", "the message is not JSON-RPC: %v", err))); err != nil {
			return err
		}
	}
}
