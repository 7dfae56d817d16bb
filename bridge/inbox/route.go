package inbox

import (
	"cmp"
	"slices"

	"layoutdelta/bridge/project"
	"layoutdelta/bridge/wire"
)

// recipients returns the agents that may take a note.
func recipients(note wire.Note, agents []wire.Agent) []wire.Agent {
	among := agents
	if !note.Chosen {
		among = project.Recipients(note.Project, agents)
	}
	if at := slices.IndexFunc(among, func(a wire.Agent) bool { return a.ID == note.For }); at >= 0 {
		return among[at : at+1]
	}
	return project.Recipients(note.Project, agents)
}

func mayTake(note wire.Note, agentID string, agents []wire.Agent) bool {
	return note.State == wire.Queued && !note.Held &&
		slices.ContainsFunc(recipients(note, agents), func(a wire.Agent) bool { return a.ID == agentID })
}

// address fixes the project of a note from a page, and its agent if it has one. On entry,
// note.Project is what the page itself showed, and note.For is whom the user chose.
func (in *Inbox) address(t *txn, note wire.Note, page string) wire.Note {
	if chosen := in.members[note.For]; chosen != nil {
		note.Chosen, note.Project = true, cmp.Or(chosen.Agent.Project, note.Project)
		return note
	}
	note.For = ""
	if note.Project == "" && page != "" {
		t.get(choicesBucket, []byte(wire.Origin(page)), &note.Project)
		note.Project = cmp.Or(note.Project, project.Targeting(page, in.agents()))
	}
	if note.Thread != "" {
		for earlier := range t.earlier(threadsBucket, threadPrefix(note.Thread), "") {
			if earlier.Holder != nil {
				// A choice that the user made for the thread holds for its follow-ups.
				note.For, note.Chosen = earlier.Holder.ID, earlier.Chosen || earlier.Project == ""
				break
			}
		}
	}
	return note
}

// remember keeps the user's choice of project for a page's origin.
func remember(t *txn, note wire.Note, page string) {
	if origin := wire.Origin(page); note.Project != "" && origin != "" {
		t.put(choicesBucket, []byte(origin), note.Project)
	}
}

// Route says who would get a note that was sent now. The arguments are as for Send.
func (in *Inbox) Route(note wire.Note, page string) (route wire.Route, err error) {
	in.mu.Lock()
	defer in.mu.Unlock()
	err = in.read(func(t *txn) { route = in.route(in.address(t, note, page)) })
	return route, err
}

// RouteOf says who may take a note that has been sent.
func (in *Inbox) RouteOf(requestID string) (wire.Route, error) {
	note, err := in.Note(requestID)
	in.mu.Lock()
	defer in.mu.Unlock()
	return in.route(note), err
}

func (in *Inbox) route(note wire.Note) wire.Route {
	route := wire.Route{Project: note.Project}
	for _, agent := range recipients(note, in.agents()) {
		route.Recipients = append(route.Recipients, agent.ID)
	}
	return route
}
