package live

import (
	"context"
	"slices"

	"layoutdelta/bridge/session"
	"layoutdelta/bridge/wire"
)

const maxRules = 32

// rulesIn keeps the rules that can mean something in a frame: CSS, and its own refs.
func rulesIn(rules []wire.FocusRule, frame int) wire.Focus {
	return wire.Focus{Rules: slices.DeleteFunc(slices.Clone(rules), func(rule wire.FocusRule) bool {
		own, isRef := wire.FrameOfRef(rule.Selector)
		return isRef && own != frame
	})}
}

func (m *Manager) rulesOf(agentID, sessionID string) []wire.FocusRule {
	m.state.Lock()
	defer m.state.Unlock()
	return m.focus[place{agentID, sessionID}]
}

func (m *Manager) focusIn(agentID, sessionID string, frame int) wire.Focus {
	return rulesIn(m.rulesOf(agentID, sessionID), frame)
}

// Focus changes what an agent watches in a page, and says what that comes to. A rule that the page
// refuses changes nothing. One that matches nothing is kept, for what may be mounted later.
func (m *Manager) Focus(ctx context.Context, agent wire.Agent, web session.Web, change wire.FocusChange) (wire.Watched, error) {
	id := web.Info().ID
	rules := slices.Clone(m.rulesOf(agent.ID, id))
	if change.Clear {
		rules = nil
	}
	if change.Add != nil {
		if rules = append(rules, *change.Add); len(rules) > maxRules {
			return wire.Watched{}, wire.Fail(wire.TooLarge, "use a selector that matches several, or focus_clear", "a focus has %d rules at most", maxRules)
		}
	}
	watched, err := preview(ctx, web, rules, change.Add != nil)
	if err != nil || !change.Clear && change.Add == nil {
		return watched, err
	}
	m.state.Lock()
	m.focus[place{agent.ID, id}] = rules
	m.state.Unlock()
	for _, r := range m.where(func(r *run) bool { return r.agent.ID == agent.ID && r.base.Session == id && r.life.Err() == nil }) {
		_, _ = r.readAll(ctx, wire.RecordQuery{}) // its next read has the focus too
	}
	return watched, nil
}

// preview sums up the frames. strict has the newest rule's faults reported.
func preview(ctx context.Context, web session.Web, rules []wire.FocusRule, strict bool) (wire.Watched, error) {
	all := wire.Watched{Rules: rules}
	if len(rules) == 0 {
		return all, nil
	}
	frames, err := web.Frames(ctx)
	if err != nil {
		return all, err
	}
	for _, frame := range append([]wire.Frame{{}}, frames[:min(len(frames), maxFrames)]...) {
		focus := rulesIn(rules, frame.ID)
		focus.Check = strict && len(rulesIn(rules[len(rules)-1:], frame.ID).Rules) > 0
		one, err := wire.AskFocus.Call(ctx, web.Frame(frame.ID), focus)
		if err != nil && (frame.ID == 0 || wire.Is(err, wire.StaleRef)) {
			return all, err
		}
		all.Nodes, all.Fields = append(all.Nodes, one.Nodes...), append(all.Fields, one.Fields...)
		all.Total, all.Cost, all.Capped = all.Total+one.Total, all.Cost+one.Cost, all.Capped || one.Capped
	}
	slices.Sort(all.Fields)
	all.Fields = slices.Compact(all.Fields)
	return all, nil
}
