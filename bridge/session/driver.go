package session

import (
	"context"
	"encoding/json"
	"time"

	"layoutdelta/bridge/wire"
)

// Driver is a session that an agent can look at and act on. Selectors are the platform's own, or refs.
type Driver interface {
	Session
	Map(ctx context.Context, query wire.MapQuery) (wire.PageMap, error)
	// Search knows of the relations "self", "parent", "children" and "siblings". The package's own
	// Search works the others out from a map.
	Search(ctx context.Context, query wire.SearchQuery) (wire.Matches, error)
	Inspect(ctx context.Context, query wire.InspectQuery) (wire.Inspection, error)
	// Act does one thing, and does not wait for what follows from it, other than a page's load. A
	// target that cannot be used is no error: the deed's target has the obstacle.
	Act(ctx context.Context, action wire.Action) (wire.Deed, error)
	// Screenshot pictures a node, or the viewport if selector is empty, with secret fields masked.
	Screenshot(ctx context.Context, selector string) (wire.Image, error)
}

// Web is a session that shows a web page.
type Web interface {
	Driver
	// Frame takes the probe's methods to one frame; 0 is the top one.
	Frame(id int) wire.Caller
	// Frames lists the readable frames below the top one, parents first.
	Frames(ctx context.Context) ([]wire.Frame, error)
	// DevTools takes CDP commands. In a user's tab it needs a Watch, and allows only a few.
	DevTools() wire.Caller
	// Watch keeps the debugger attached, and passes its events to hear (which may be nil, and must
	// not block), until stop is called.
	Watch(ctx context.Context, hear func(method string, params json.RawMessage)) (stop func(), err error)
	// Take readies the page for Act and for watching what follows: the debugger is attached and
	// dialogs are answered, until release is called. Actions on one page take turns.
	Take(ctx context.Context, agent wire.Agent, action wire.Action) (release func(), err error)
	// Happenings returns those from a Unix millisecond on. Only the latest are kept.
	Happenings(since int64) []wire.Happening
	// Pending counts the requests that began from a Unix millisecond on, and have not ended.
	Pending(since int64) int
	// Boot is when the browser's steady clock, which times its profiles, read 0; zero until a request has shown that.
	Boot() time.Time
	// Unheard returns the happenings that it has not returned before.
	Unheard() []wire.Happening
	// Evaluate runs an expression in the page, and returns its value as JSON.
	Evaluate(ctx context.Context, expression string) (string, error)
}

// Closer is a session that an agent may end.
type Closer interface {
	Close(ctx context.Context) error
}

// As returns s as one of this package's interfaces, or says that it cannot do what was asked.
func As[T any](s Session, what string) (T, error) {
	able, ok := s.(T)
	if !ok {
		return able, wire.Fail(wire.Unsupported, "call session_list and pick another", "session %s cannot %s", s.Info().ID, what)
	}
	return able, nil
}
