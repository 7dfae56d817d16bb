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
		return h.openIsolated(ctx, agent, query)
	}
	return from(h, agent, query.Session, "be acted on", func(s session.Driver) (wire.Acted, error) { return h.perform(ctx, agent, s, query) })
}

// openIsolated opens a page in an isolated session. A failure names no session, so it leaves the
// agent where it was, with no browser that it has not heard of.
func (h *Hub) openIsolated(ctx context.Context, agent wire.Agent, query wire.ActionQuery) (result wire.From[wire.Acted], err error) {
	last, known := h.sessions.Last(agent.ID), h.isolatedOf(agent)
	if query.Session = known; known == "" {
		made, err := h.launch(ctx, agent, wire.LaunchQuery{Width: wire.UsualWidth, Height: wire.UsualHeight, Headless: true, Desktop: query.Desktop})
		if query.Session = made.ID; err != nil {
			return result, err
		}
	}
	if result, err = h.act(ctx, agent, query); err != nil {
		if known == "" {
			_, _ = h.closeSession(context.WithoutCancel(ctx), agent, wire.SessionQuery{Session: query.Session})
		}
		h.sessions.SetLast(agent.ID, last)
	}
	return result, err
}

// isolatedOf returns the isolated session that the agent was using, else one that it made, else "".
func (h *Hub) isolatedOf(agent wire.Agent) string {
	last, own := h.sessions.Last(agent.ID), ""
	for _, s := range slices.Backward(h.sessions.Reachable(agent)) {
		page, isPage := s.(*browser.Target)
		if !isPage || s.Info().Kind != wire.Isolated {
			continue
		} else if s.Info().ID == last {
			return last
		}
		if page.Maker() == agent.ID {
			own = s.Info().ID
		}
	}
	return own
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
