// Package session says what every page or screen can do, and which session a call means.
package session

import (
	"context"

	"layoutdelta/bridge/wire"
)

// Session is a page or a screen. What one cannot do, it refuses with a wire.Error.
type Session interface {
	Info() wire.Session
	// Selection is what the user has selected.
	Selection(ctx context.Context) (wire.Pick, error)
	Tree(ctx context.Context, query wire.SnapshotQuery) (wire.Tree, error)
	Survey(ctx context.Context, query wire.SurveyQuery) (wire.Survey, error)
	// Keep says why the session must not be reloaded under the user; "" if it may be.
	Keep(ctx context.Context) (wire.Reason, error)
	Reload(ctx context.Context) error
	// Served is a digest that changes when a reload would show something new.
	Served(ctx context.Context) (string, error)
}
