package client

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
	"time"

	"layoutdelta/bridge/wire"
	"layoutdelta/bridge/wire/link"
)

// maxTries keeps a call that brings the hub down from doing so for ever.
const maxTries = 5

// Client is an agent's link to the hub.
type Client struct {
	keeper  *Keeper
	connect func()

	hello sync.Mutex // keeps introductions in order, and guards agent
	agent wire.Agent

	mu      sync.Mutex // guards attempt
	attempt *attempt
}

// attempt is one try at connecting. Its conn or err is set before ready is closed, and over is
// closed once the next attempt has taken its place.
type attempt struct {
	ready, over chan struct{}
	conn        *link.Conn
	err         error
}

func newAttempt() *attempt { return &attempt{ready: make(chan struct{}), over: make(chan struct{})} }

// New returns a Client for agent that lives until ctx ends.
func New(ctx context.Context, hub Hub, agent wire.Agent) *Client {
	c := &Client{keeper: NewKeeper(hub), agent: agent, attempt: newAttempt()}
	c.connect = sync.OnceFunc(func() {
		go c.keeper.Run(ctx, func(socket *link.Socket) { c.use(ctx, socket) }, c.failed)
	})
	return c
}

// ConnectSoon connects in the background, after a moment in which an MCP client can list the tools
// without a starting hub competing for the processor.
func (c *Client) ConnectSoon() { time.AfterFunc(30*time.Millisecond, c.connect) }

func (c *Client) use(ctx context.Context, socket *link.Socket) {
	conn := link.NewConn(socket, func(_ context.Context, from *link.Conn, method string, params json.RawMessage) (any, error) {
		if c.keeper.Hear(method, params) {
			from.Close()
		}
		return nil, nil
	})
	if err := c.greet(ctx, conn); err != nil {
		c.failed(err)
		return
	}
	<-conn.Done()
	c.renew()
}

func (c *Client) greet(ctx context.Context, conn *link.Conn) error {
	c.hello.Lock()
	defer c.hello.Unlock()
	if _, err := wire.AgentHello.Call(ctx, conn, c.agent); err != nil {
		return err
	}
	now := c.current()
	now.conn = conn
	close(now.ready)
	return nil
}

func (c *Client) failed(err error) {
	now := c.renew()
	now.err = err
	close(now.ready)
}

func (c *Client) current() *attempt {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.attempt
}

// renew starts the next attempt and returns the one that it ends.
func (c *Client) renew() *attempt {
	c.mu.Lock()
	defer c.mu.Unlock()
	old := c.attempt
	c.attempt = newAttempt()
	close(old.over)
	return old
}

// Call sends a request, and sends it again if the hub goes away before it answers.
func (c *Client) Call(ctx context.Context, method string, params, result any) error {
	for range maxTries {
		now, err := c.connected(ctx)
		if err != nil {
			return err
		}
		if err := now.conn.Call(ctx, method, params, result); !errors.Is(err, link.ErrClosed) {
			return err
		}
		now.conn.Close()
		<-now.over
		if c.keeper.Stopped() {
			return wire.Fail(wire.HubStopped, "call again only if the user wants it running", "the hub was stopped during the call")
		}
	}
	return wire.Fail(wire.HubUnreachable, "call again", "the hub went away during the call")
}

func (c *Client) connected(ctx context.Context) (*attempt, error) {
	c.connect()
	for {
		now := c.current()
		select {
		case <-now.ready:
		default:
			c.keeper.Demand()
		}
		select {
		case <-now.ready:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
		if !wire.Is(now.err, wire.HubStopped) && !errors.Is(now.err, link.ErrClosed) {
			return now, now.err
		}
	}
}

// Introduce changes what the hub knows of the agent, now if it is connected and on every later link.
func (c *Client) Introduce(ctx context.Context, change func(*wire.Agent)) {
	c.hello.Lock()
	defer c.hello.Unlock()
	before := c.agent
	change(&c.agent)
	if conn := c.current().conn; conn != nil && c.agent != before {
		// On a broken link the next one carries the introduction.
		_, _ = wire.AgentHello.Call(ctx, conn, c.agent)
	}
}

// Agent is what the hub is told of the agent.
func (c *Client) Agent() wire.Agent {
	c.hello.Lock()
	defer c.hello.Unlock()
	return c.agent
}
