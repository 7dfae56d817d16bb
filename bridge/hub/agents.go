package hub

import (
	"context"
	"slices"
	"time"

	"layoutdelta/bridge/wire"
)

// maxWait is the longest wait that an agent may ask for.
const maxWait = time.Minute

func (h *Hub) routeAgents() {
	handle(h, wire.AgentHello, h.greetAgent)
	forAgents(h, wire.WaitForNote, h.wait)
	forAgents(h, wire.GiveBack, h.giveBack)
	forAgents(h, wire.Pending, func(_ context.Context, agent wire.Agent, query wire.PendingQuery) (wire.Deliveries, error) {
		result, err := h.inbox.Pending(agent.ID, query)
		h.delivered(agent, result)
		return result, err
	})
	forAgents(h, wire.ReplyToNote, h.reply)
	forAgents(h, wire.TakeNews, h.news)
}

func (h *Hub) news(ctx context.Context, agent wire.Agent, query wire.NewsQuery) (bulletin wire.Bulletin, _ error) {
	h.counts.Add(query.Tool, query.Code)
	if query.Late {
		bulletin.Late = h.timelines.Late(ctx, agent)
	}
	if query.Notes {
		bulletin.News = h.inbox.News(agent.ID)
	}
	return bulletin, nil
}

func (h *Hub) greetAgent(_ context.Context, from *peer, agent wire.Agent) (none wire.None, err error) {
	from.introducing.Lock()
	defer from.introducing.Unlock()
	switch known, profile := from.who(); {
	case from.gone:
		return none, context.Canceled
	case agent.ID == "" || profile != "" || (known.ID != "" && known.ID != agent.ID):
		return none, wire.Fail(wire.BadInput, "", "a link belongs to one agent, with one id")
	case known.ID == "":
		err = h.inbox.Join(agent)
	default:
		err = h.inbox.Update(agent)
	}
	if err == nil {
		from.mu.Lock()
		from.agent = agent
		from.mu.Unlock()
	}
	return none, err
}

func (h *Hub) wait(ctx context.Context, agent wire.Agent, wait wire.Wait) (wire.Deliveries, error) {
	if wait.Call == "" || time.Until(time.UnixMilli(wait.Until)) > maxWait {
		return wire.Deliveries{}, wire.Fail(wire.BadInput, "", "a wait needs a call id, and lasts %v at most", maxWait)
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if !h.track(wait.Call, cancel) {
		return wire.Deliveries{}, context.Canceled
	}
	defer h.untrack(wait.Call)
	result, err := h.inbox.Take(ctx, agent.ID, wait)
	h.delivered(agent, result)
	return result, err
}

// track notes a running wait, unless it has been given back already.
func (h *Hub) track(call string, cancel context.CancelFunc) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	if earlier, known := h.waits[call]; known && earlier == nil {
		return false
	}
	h.waits[call] = cancel
	return true
}

func (h *Hub) untrack(call string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.waits, call)
}

func (h *Hub) giveBack(_ context.Context, agent wire.Agent, wait wire.Wait) (wire.None, error) {
	h.mu.Lock()
	if cancel := h.waits[wait.Call]; cancel != nil {
		cancel()
	} else {
		// Requests are answered side by side, so the wait itself may be yet to start.
		h.waits[wait.Call] = nil
		time.AfterFunc(maxWait, func() { h.untrack(wait.Call) })
	}
	h.mu.Unlock()
	return wire.None{}, h.inbox.GiveBack(agent.ID, wait.Call)
}

func (h *Hub) reply(_ context.Context, agent wire.Agent, answer wire.Answer) (wire.Receipt, error) {
	note, standing, err := h.inbox.Reply(agent, answer)
	if err != nil {
		return wire.Receipt{}, err
	}
	receipt := wire.Receipt{Loose: note.Loose(), State: note.State, Standing: standing}
	if answer.Reply.Status != wire.Done || note.Loose() || note.State == wire.Cancelled {
		return receipt, nil
	}
	at := slices.IndexFunc(note.Replies, func(r wire.Reply) bool { return r.ID == answer.Reply.ID })
	if receipt.Outcome = note.Replies[at].Outcome; receipt.Outcome == nil {
		receipt.Outcome, err = h.measure(note, at)
	}
	return receipt, err
}
