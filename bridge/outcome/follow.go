package outcome

import (
	"context"
	"slices"
	"time"

	"layoutdelta/bridge/session"
	"layoutdelta/bridge/wire"
)

const (
	// reactTime is how long a screen must hold still after an action, and stillTime how long that is waited for.
	reactTime = 250 * time.Millisecond
	stillTime = 3 * time.Second
)

// Follow does something, and compares the layout once it is still with what it was before. It is for a
// session that has no timeline. There is no diff if either could not be read.
func Follow(ctx context.Context, s session.Session, do func(context.Context) error) (*wire.Diff, error) {
	before, unread := s.Survey(ctx, wire.SurveyQuery{})
	if err := do(ctx); err != nil || unread != nil {
		return nil, err
	}
	var after wire.Survey
	// The action may have led to another app, which is worth saying.
	ctx = session.InApp(ctx, "")
	for deadline := time.Now().Add(stillTime); ; {
		earlier := after
		if after, unread = s.Survey(ctx, wire.SurveyQuery{}); unread != nil {
			return nil, nil
		}
		if slices.Equal(earlier.Spots, after.Spots) || time.Now().After(deadline) || !pause(ctx, reactTime) {
			break
		}
	}
	diff := &wire.Diff{Compared: len(after.Spots), Reason: Obstacle(before, after)}
	if diff.Reason == "" {
		diff.Effects = Diff(before, after)
	}
	return diff, nil
}
