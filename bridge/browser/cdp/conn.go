// Package cdp speaks the Chrome DevTools Protocol. It knows no domain: generated types for all of
// them would cost every process megabytes, for the two dozen commands that are used.
package cdp

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
)

// ErrClosed is what a call returns when the browser has gone.
var ErrClosed = errors.New("the browser closed the connection")

// Stream carries whole messages. One goroutine reads while others write.
type Stream interface {
	Read() ([]byte, error)
	Write(message []byte) error
	Close() error
}

// Refusal is the browser's answer to a command that it did not carry out.
type Refusal struct {
	Message string `json:"message"`
}

func (r *Refusal) Error() string { return "the browser answered: " + r.Message }

// Event is something that the browser, or one of the targets attached to, has announced.
type Event struct {
	Session string          `json:"sessionId"`
	Method  string          `json:"method"`
	Params  json.RawMessage `json:"params"`
}

type answer struct {
	result json.RawMessage
	err    error
}

type call struct {
	session string
	answer  chan answer
}

// Conn is a connection to one browser.
type Conn struct {
	stream Stream

	mu      sync.Mutex // guards the fields below
	lastID  int
	waiting map[int]call // nil once the stream has ended
}

// NewConn returns a Conn, which answers nothing until Listen runs.
func NewConn(stream Stream) *Conn { return &Conn{stream: stream, waiting: map[int]call{}} }

// Listen reads until the stream ends. hear gets each event in order, and must not wait for a call.
func (c *Conn) Listen(hear func(Event)) {
	for {
		data, err := c.stream.Read()
		if err != nil {
			break
		}
		var message struct {
			Event
			ID     int             `json:"id"`
			Result json.RawMessage `json:"result"`
			Error  *Refusal        `json:"error"`
		}
		switch {
		case json.Unmarshal(data, &message) != nil:
		case message.ID == 0:
			hear(message.Event)
		case message.Error != nil:
			c.settle(message.ID, answer{err: message.Error})
		default:
			c.settle(message.ID, answer{result: message.Result})
		}
	}
	c.Close()
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, waiting := range c.waiting {
		waiting.answer <- answer{err: ErrClosed}
	}
	c.waiting = nil
}

func (c *Conn) settle(id int, a answer) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if waiting, found := c.waiting[id]; found {
		waiting.answer <- a
		delete(c.waiting, id)
	}
}

// Abandon fails the calls that wait on a session, which the browser leaves unanswered when its
// target crashes or closes.
func (c *Conn) Abandon(session string, cause error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for id, waiting := range c.waiting {
		if waiting.session == session {
			waiting.answer <- answer{err: cause}
			delete(c.waiting, id)
		}
	}
}

// Close ends the connection.
func (c *Conn) Close() { _ = c.stream.Close() }

// Session takes commands to one target, or with no ID to the browser itself.
type Session struct {
	Conn *Conn
	ID   string
}

// Call sends a command, and decodes its result unless result is nil.
func (s Session) Call(ctx context.Context, method string, params, result any) error {
	c, answered := s.Conn, make(chan answer, 1)
	c.mu.Lock()
	if c.waiting == nil {
		c.mu.Unlock()
		return ErrClosed
	}
	c.lastID++
	id := c.lastID
	c.waiting[id] = call{s.ID, answered}
	c.mu.Unlock()
	defer c.settle(id, answer{})

	message, err := json.Marshal(struct {
		ID      int    `json:"id"`
		Session string `json:"sessionId,omitempty"`
		Method  string `json:"method"`
		Params  any    `json:"params,omitempty"`
	}{id, s.ID, method, params})
	if err != nil {
		return err
	}
	if c.stream.Write(message) != nil {
		return ErrClosed
	}
	select {
	case <-ctx.Done():
		return ctx.Err()
	case a := <-answered:
		if a.err != nil || result == nil {
			return a.err
		}
		return json.Unmarshal(a.result, result)
	}
}
