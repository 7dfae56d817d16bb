package hub

import (
	"context"
	"path/filepath"

	"layoutdelta/bridge/browser"
	"layoutdelta/bridge/project"
	"layoutdelta/bridge/project/source"
	"layoutdelta/bridge/session"
	"layoutdelta/bridge/wire"
)

// routePages returns what ends the browsers that the hub launches.
func (h *Hub) routePages() (closeBrowsers func()) {
	h.fleet = browser.NewFleet(h.life, browser.FleetOptions{
		Profiles: filepath.Join(h.Home, "isolated"), Sessions: h.sessions, Script: h.Script, Agents: h.connectedAgents,
	})
	forBrowsers(h, wire.HearTab, func(_ context.Context, profile string, event wire.TabEvent) (wire.None, error) {
		h.fleet.Hear(profile, event)
		return wire.None{}, nil
	})
	forAgents(h, wire.MapPage, func(ctx context.Context, agent wire.Agent, query wire.MapQuery) (wire.From[wire.PageMap], error) {
		return from(h, agent, query.Session, "be mapped", func(d session.Driver) (wire.PageMap, error) { return d.Map(ctx, query) })
	})
	forAgents(h, wire.SearchPage, func(ctx context.Context, agent wire.Agent, query wire.SearchQuery) (wire.From[wire.Matches], error) {
		return from(h, agent, query.Session, "be searched", func(d session.Driver) (wire.Matches, error) { return session.Search(ctx, d, query) })
	})
	forAgents(h, wire.InspectElement, func(ctx context.Context, agent wire.Agent, query wire.InspectQuery) (wire.From[wire.Inspection], error) {
		return from(h, agent, query.Session, "be inspected", func(d session.Driver) (wire.Inspection, error) { return inspect(ctx, d, agent, query) })
	})
	forAgents(h, wire.ShootPage, func(ctx context.Context, agent wire.Agent, query wire.ShotQuery) (wire.From[wire.Image], error) {
		return from(h, agent, query.Session, "be pictured", func(d session.Driver) (wire.Image, error) {
			image, err := d.Screenshot(ctx, query.Selector)
			if err == nil && agent.Shell {
				image.Path, err = h.Pictures.Save("screenshot for "+agent.ID, ";base64,"+image.Base64)
			}
			return image, err
		})
	})
	forAgents(h, wire.EvaluateIn, func(ctx context.Context, agent wire.Agent, query wire.ScriptQuery) (wire.From[wire.Text], error) {
		return from(h, agent, query.Session, "run a script", func(web session.Web) (value wire.Text, err error) {
			value.Text, err = web.Evaluate(ctx, query.Expression)
			return value, err
		})
	})
	forAgents(h, wire.DoAction, h.act)
	forAgents(h, wire.LaunchSession, h.launch)
	forAgents(h, wire.AttachTo, h.attach)
	forAgents(h, wire.CloseSession, h.closeSession)
	forAgents(h, wire.ListSessions, func(ctx context.Context, agent wire.Agent, _ wire.None) (list wire.Sessions, _ error) {
		h.fleet.Refresh(ctx, agent)
		for _, s := range h.sessions.Reachable(agent) {
			list.Sessions = append(list.Sessions, s.Info())
		}
		return list, nil
	})
	return h.fleet.Close
}

// from puts a question to the session that a call means, which must be an S.
func from[S, R any](h *Hub, agent wire.Agent, id, what string, ask func(S) (R, error)) (answer wire.From[R], err error) {
	s, err := h.sessions.Resolve(agent, id)
	if err != nil {
		return answer, err
	}
	able, err := session.As[S](s, what)
	if err != nil {
		return answer, err
	}
	answer.Result, err = ask(able)
	answer.Session = s.Info()
	return answer, err
}

// inspect adds where the element and its rules are written. Only the agent's own project is read.
func inspect(ctx context.Context, d session.Driver, agent wire.Agent, query wire.InspectQuery) (wire.Inspection, error) {
	found, err := d.Inspect(ctx, query)
	if err != nil {
		return found, err
	}
	root := agent.Project
	if project.Holds(root, d.Info().Project) {
		root = d.Info().Project
	}
	if device, ok := d.(session.Device); ok {
		found.Lookup.Source = device.Source(root, found.Node)
		return found, nil
	}
	found.Lookup, err = source.Element(ctx, d, root, wire.ClueQuery{Selector: found.Node.Ref, Properties: query.Styles})
	return found, err
}

func (h *Hub) connectedAgents() (agents []wire.Agent) {
	for _, p := range h.everyone() {
		if agent, _ := p.who(); agent.ID != "" {
			agents = append(agents, agent)
		}
	}
	return agents
}

func (h *Hub) launch(ctx context.Context, agent wire.Agent, query wire.LaunchQuery) (wire.Session, error) {
	if !query.Headless && !browser.HasDisplay(query.Desktop.Env) {
		h.opening.Lock()
		query.Desktop.Env = h.display
		h.opening.Unlock()
	}
	page, err := h.fleet.Launch(ctx, agent, query)
	if err != nil {
		return wire.Session{}, err
	}
	_, err = h.sessions.Resolve(agent, page.Info().ID)
	return page.Info(), err
}

func (h *Hub) attach(ctx context.Context, agent wire.Agent, endpoint wire.Address) (list wire.Sessions, err error) {
	pages, err := h.fleet.Attach(ctx, agent, endpoint.URL)
	for _, page := range pages {
		list.Sessions = append(list.Sessions, page.Info())
	}
	if len(pages) == 1 {
		_, err = h.sessions.Resolve(agent, list.Sessions[0].ID)
	}
	return list, err
}

func (h *Hub) closeSession(ctx context.Context, agent wire.Agent, query wire.SessionQuery) (wire.Session, error) {
	s, err := h.sessions.Resolve(agent, query.Session)
	if err != nil {
		return wire.Session{}, err
	}
	h.sessions.SetLast(agent.ID, "")
	if closer, closable := s.(session.Closer); closable {
		err = closer.Close(ctx)
	}
	return s.Info(), err
}
