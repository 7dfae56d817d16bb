package browser

import (
	"context"

	"layoutdelta/bridge/wire"
)

// Clues asks the frame that holds an element where it and its rules are written.
func (p page) Clues(ctx context.Context, query wire.ClueQuery) (wire.Clues, error) {
	return inFrames(ctx, p, query.Selector, func(frame wire.Caller) (wire.Clues, error) {
		return wire.AskClues.Call(ctx, frame, query)
	})
}
