package hub

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"layoutdelta/bridge/project/source"
	"layoutdelta/bridge/session"
	"layoutdelta/bridge/wire"
)

const (
	// serverWait is how long a note waits for the dev server before its lookups go by the files alone,
	// and sourceWait how long it waits for them before it goes without.
	serverWait = 500 * time.Millisecond
	sourceWait = 900 * time.Millisecond
	// maxLookups is how many elements of one selection are looked up, which is as many as a note describes.
	maxLookups = 12
	// maxSelections is how many tabs' lookups are kept.
	maxSelections = 64
)

// lookup is the search for one element's source. Its other fields are set once done is closed.
type lookup struct {
	done  chan struct{}
	began time.Time
	// hurry ends the lookup's wait for the dev server.
	hurry context.CancelFunc
	// expected is the project that the tab was thought to have, and root the one that was searched.
	// proven says that root holds the element's source file, and no server said whose page it is.
	expected, root string
	proven         bool
	// blind says that the page or its server could not be asked, so a later lookup may do better.
	blind bool
	found wire.Lookup
}

// tabKey names a tab for as long as it stays on one site.
type tabKey struct {
	id     int
	origin string
}

// sources keeps the lookups of each tab's selection. The zero value is ready.
type sources struct {
	mu      sync.Mutex
	lookups map[tabKey]map[string]*lookup // by ref
	proven  map[tabKey]string
}

func keyOf(tab wire.Tab) tabKey { return tabKey{tab.ID, wire.Origin(tab.URL)} }

// projectOf returns the project that holds the source of a tab's last selection; "" if unknown.
func (s *sources) projectOf(tab wire.Tab) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.proven[keyOf(tab)]
}

func (h *Hub) routeSources() {
	forBrowsers(h, wire.FindSource, func(ctx context.Context, profile string, query wire.SourceQuery) (wire.Located, error) {
		started := h.lookUp(h.sessions.Get(sessionID(profile, query.Tab)), query.Tab, query.Nodes, true)
		if len(started) == 0 {
			return wire.Located{}, nil
		}
		select {
		case <-started[0].done:
			return wire.Located{Project: started[0].root, Source: started[0].found.Source}, nil
		case <-ctx.Done():
			return wire.Located{}, ctx.Err()
		}
	})
}

// withSources returns a tab's pick with what its lookups have found in time. s may be nil.
func (h *Hub) withSources(ctx context.Context, s session.Session, tab wire.Tab, pick wire.Pick) wire.Pick {
	ctx, cancel := context.WithTimeout(ctx, sourceWait)
	defer cancel()
	lookups := h.lookUp(s, tab, nodesOf(pick), false)
	defer time.AfterFunc(serverWait, func() {
		for _, l := range lookups {
			l.hurry()
		}
	}).Stop()
	return withFindings(ctx, pick, lookups)
}

func nodesOf(pick wire.Pick) (nodes []wire.Node) {
	for _, target := range pick.Targets {
		nodes = append(nodes, target.Node)
	}
	return nodes
}

// withFindings returns a pick with what the lookups of its nodes have found by the time ctx ends.
func withFindings(ctx context.Context, pick wire.Pick, lookups []*lookup) wire.Pick {
	pick.Targets = slices.Clone(pick.Targets)
	for i, l := range lookups {
		select {
		case <-l.done:
		case <-ctx.Done():
		}
		if l.finished() {
			pick.Targets[i].Lookup = &l.found
		}
	}
	return pick
}

func (l *lookup) finished() bool {
	select {
	case <-l.done:
		return true
	default:
		return false
	}
}

// lookUp returns a lookup for each of the first nodes. Unless anew is set, it keeps those that were
// started at selection, as long as their files have not changed since.
func (h *Hub) lookUp(s session.Session, tab wire.Tab, nodes []wire.Node, anew bool) (all []*lookup) {
	expected, others := h.projectsFor(tab)
	key, kept := keyOf(tab), map[string]*lookup{}
	h.sources.mu.Lock()
	defer h.sources.mu.Unlock()
	if h.sources.lookups == nil || len(h.sources.lookups) > maxSelections {
		h.sources.lookups, h.sources.proven = map[tabKey]map[string]*lookup{}, map[tabKey]string{}
	}
	for i, node := range nodes[:min(len(nodes), maxLookups)] {
		l := h.sources.lookups[key][node.Ref]
		if l == nil || anew || l.expected != expected || l.finished() && (l.blind || !source.Current(l.root, l.found, l.began)) {
			patient, hurry := context.WithCancel(h.life)
			l = &lookup{done: make(chan struct{}), began: time.Now(), hurry: hurry, expected: expected}
			go func() {
				defer close(l.done)
				defer hurry()
				l.run(h.life, patient, s, tab, node, others)
				if i == 0 {
					h.sources.prove(key, l)
				}
			}()
		}
		kept[node.Ref], all = l, append(all, l)
	}
	h.sources.lookups[key] = kept
	return all
}

func (s *sources) prove(key tabKey, l *lookup) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if delete(s.proven, key); l.proven {
		s.proven[key] = l.root
	}
}

// projectsFor returns the project in which a tab's notes would be worked on, going by all but their
// source. Where neither the server nor the user has said, others are the projects that it could be.
func (h *Hub) projectsFor(tab wire.Tab) (expected string, others []string) {
	if h.web.serves(tab) {
		return "", nil
	}
	route, _ := h.inbox.Route(wire.Note{Project: tab.Served, For: tab.For}, tab.URL) // no route is no project
	expected = route.Project
	for _, presence := range h.inbox.Roster().Agents {
		agent := presence.Agent
		if slices.Contains(route.Recipients, agent.ID) {
			expected = cmp.Or(expected, agent.Project)
		}
		if tab.Served == "" && tab.For == "" && agent.Project != "" && !slices.Contains(others, agent.Project) {
			others = append(others, agent.Project)
		}
	}
	return expected, others
}

// run asks the page until ctx ends, and its server until patient does.
func (l *lookup) run(ctx, patient context.Context, s session.Session, tab wire.Tab, node wire.Node, others []string) {
	if tab.Device != "" {
		l.root, l.found.Source = l.expected, deviceSource(s, l.expected, node)
		return
	}
	clues := source.CluesOf(node)
	l.blind = true
	if witness, ok := s.(source.Witness); ok && wire.Origin(s.Info().URL) == wire.Origin(tab.URL) {
		// A note that waited in the outbox may have outlived its element.
		if read, err := witness.Clues(ctx, wire.ClueQuery{Selector: node.Ref}); err == nil && read.Element.Tag == node.Kind {
			clues, l.blind = read, false
		}
	}
	holder := source.Holder(patient, others, clues)
	l.root, l.proven = cmp.Or(holder, l.expected), holder != ""
	l.found = source.Find(patient, l.root, clues)
	l.blind = l.blind || patient.Err() != nil
}
