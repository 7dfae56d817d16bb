package hub

import (
	"context"
	"errors"
	"slices"

	"layoutdelta/bridge/browser"
	"layoutdelta/bridge/outcome"
	"layoutdelta/bridge/session"
	"layoutdelta/bridge/wire"
)

// errBlocked ends the watching of an action that was not done. The agent gets the deed, which says why.
var errBlocked = errors.New("the action's target has an obstacle")

func (h *Hub) act(ctx context.Context, agent wire.Agent, query wire.ActionQuery) (result wire.From[wire.Acted], err error) {
	if query.Action.Verb == wire.OpenPage && query.Session == "" {
		if query.Session, err = h.isolatedFor(ctx, agent, query.Desktop); err != nil {
			return result, err
		}
	}
	return from(h, agent, query.Session, "be acted on", func(s session.Driver) (wire.Acted, error) { return h.perform(ctx, agent, s, query) })
}

// isolatedFor returns the isolated session that the agent was using, else one that it made, else a new one.
func (h *Hub) isolatedFor(ctx context.Context, agent wire.Agent, desktop wire.Desktop) (string, error) {
	last, own := h.sessions.Last(agent.ID), ""
	for _, s := range slices.Backward(h.sessions.Reachable(agent)) {
		page, isPage := s.(*browser.Target)
		if !isPage || s.Info().Kind != wire.Isolated {
			continue
		} else if s.Info().ID == last {
			return last, nil
		}
		if page.Maker() == agent.ID {
			own = s.Info().ID
		}
	}
	if own != "" {
		return own, nil
	}
	made, err := h.launch(ctx, agent, wire.LaunchQuery{Width: wire.UsualWidth, Height: wire.UsualHeight, Headless: true, Desktop: desktop})
	return made.ID, err
}

func (h *Hub) perform(ctx context.Context, agent wire.Agent, s session.Driver, query wire.ActionQuery) (acted wire.Acted, err error) {
	web, isWeb := s.(session.Web)
	if isWeb {
		release, err := web.Take(ctx, agent, query.Action)
		if err != nil {
			return acted, err
		}
		defer release()
	}
	do := func(ctx context.Context) (err error) {
		if acted.Deed, err = s.Act(ctx, query.Action); err == nil && acted.Deed.Target != nil && acted.Deed.Target.Obstacle != nil {
			return errBlocked
		}
		return err
	}
	if !isWeb && query.Observe {
		acted.Diff, err = outcome.Follow(ctx, s, do)
	} else {
		acted.Observed, err = h.observe(ctx, agent, s, query, do)
	}
	if err != nil && !errors.Is(err, errBlocked) {
		return acted, err
	}
	if isWeb {
		acted.Happenings = web.Unheard()
	}
	return acted, nil
}
