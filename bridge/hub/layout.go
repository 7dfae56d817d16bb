package hub

import (
	"context"
	"slices"

	"layoutdelta/bridge/browser"
	"layoutdelta/bridge/outcome"
	"layoutdelta/bridge/session"
	"layoutdelta/bridge/wire"
)

// diffReach is how many nodes layout_diff compares, counted outwards from the snapshot's root or,
// for a whole page, from the middle of the viewport.
const diffReach = 2000

func (h *Hub) routeLayout() {
	forAgents(h, wire.Selected, h.selected)
	forAgents(h, wire.TakeSnapshot, h.snapshot)
	forAgents(h, wire.DiffLayout, h.diff)
}

func (h *Hub) selected(ctx context.Context, agent wire.Agent, query wire.SessionQuery) (wire.Selection, error) {
	// The user's newest selection is meant, whichever session the agent was using.
	if query.Session == "" {
		reachable := h.sessions.Reachable(agent)
		at := slices.IndexFunc(reachable, func(s session.Session) bool { return s.Info().SelectedAt != 0 })
		if at < 0 {
			return wire.Selection{}, wire.Fail(wire.NoSelection, "ask the user to Alt+click an element", "nothing is selected in this project's pages")
		}
		query.Session = reachable[at].Info().ID
	}
	s, err := h.sessions.Resolve(agent, query.Session)
	if err != nil {
		return wire.Selection{}, err
	}
	pick, err := s.Selection(ctx)
	if tab, isTab := s.(*browser.Tab); isTab && err == nil {
		pick = withFindings(ctx, pick, h.lookUp(s, tab.Tab, nodesOf(pick), false))
	}
	return wire.Selection{Session: s.Info(), Pick: pick}, err
}

func (h *Hub) snapshot(ctx context.Context, agent wire.Agent, query wire.SnapshotQuery) (wire.Snapshot, error) {
	s, err := h.sessions.Resolve(agent, query.Session)
	if err != nil {
		return wire.Snapshot{}, err
	}
	tree, err := s.Tree(ctx, query)
	if err != nil {
		return wire.Snapshot{}, err
	}
	h.measures.inBackground(agent.ID, func() {
		if survey, err := s.Survey(h.life, wire.SurveyQuery{Selector: query.Selector, Limit: diffReach}); err == nil && survey.Around != nil {
			h.measures.setMark(agent.ID, s.Info().ID, mark{[]wire.Locator{*survey.Around}, survey})
		}
	})
	return wire.Snapshot{Session: s.Info(), Tree: tree}, nil
}

func (h *Hub) diff(ctx context.Context, agent wire.Agent, query wire.SessionQuery) (wire.Diff, error) {
	s, err := h.sessions.Resolve(agent, query.Session)
	if err != nil {
		return wire.Diff{}, err
	}
	h.measures.await(agent.ID)
	before, found := h.measures.mark(agent.ID, s.Info().ID)
	if !found {
		return wire.Diff{}, wire.Fail(wire.NoBaseline, "call layout_snapshot, edit, then call layout_diff", "there is no snapshot or note of session %s to compare with", s.Info().ID)
	}
	now, err := outcome.Loaded(ctx, func() session.Session { return h.sessions.Get(s.Info().ID) },
		wire.SurveyQuery{Locators: before.locators, Limit: before.survey.Limit})
	if err != nil {
		return wire.Diff{}, err
	}
	diff := wire.Diff{Session: s.Info(), Compared: len(now.Spots), Reason: outcome.Obstacle(before.survey, now)}
	if diff.Reason == "" {
		diff.Effects = outcome.Diff(before.survey, now)
		diff.Partial = slices.ContainsFunc(now.Spots, func(spot wire.Spot) bool { return spot.Cut })
	}
	return diff, nil
}
