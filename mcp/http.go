package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"layoutdelta/bridge/wire"
)

const (
	// firstStateless is the first revision of the protocol that has no sessions.
	firstStateless = "2026-07-28"
	// sessionTime ends the session of a client that went away without saying so.
	sessionTime = 30 * time.Minute
)

// NewAgent makes the server of one HTTP client, which lives until ctx ends. A stateless client's
// lasts for one request.
type NewAgent func(ctx context.Context, stateless bool) (*Server, error)

// HTTP serves MCP to clients of both eras. A URL's "project" parameter names the client's project.
func HTTP(ctx context.Context, newAgent NewAgent) http.Handler {
	var projects sync.Map
	serve := func(ctx context.Context, r *http.Request, stateless bool) *sdk.Server {
		s, err := newAgent(ctx, stateless)
		if err != nil {
			return nil
		}
		if s.urlProject = r.URL.Query().Get("project"); stateless {
			s.projects = &projects
		}
		return s.protocol(ctx)
	}
	stateless := sdk.NewStreamableHTTPHandler(func(r *http.Request) *sdk.Server { return serve(r.Context(), r, true) },
		&sdk.StreamableHTTPOptions{Stateless: true, PropagateRequestCancellation: true})
	stateful := sdk.NewStreamableHTTPHandler(func(r *http.Request) *sdk.Server {
		life, end := context.WithCancel(ctx)
		server := serve(life, r, false)
		// The session is there once this request has been answered, if it ever will be.
		context.AfterFunc(r.Context(), func() {
			defer end()
			if server != nil {
				for session := range server.Sessions() {
					_ = session.Wait()
				}
			}
		})
		return server
	}, &sdk.StreamableHTTPOptions{SessionTimeout: sessionTime})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Mcp-Protocol-Version") >= firstStateless {
			stateless.ServeHTTP(w, r)
		} else {
			stateful.ServeHTTP(w, r)
		}
	})
}

// enterUsual puts an HTTP client into its project before a call reaches the hub: the call's own, else
// the URL's, else for a stateless client the one that a client of its name last gave.
func (s *Server) enterUsual(ctx context.Context, arguments json.RawMessage) error {
	s.mu.Lock()
	dir, name := s.urlProject, s.clientName
	s.mu.Unlock()
	if s.projects == nil {
		if err := s.enter(ctx, dir); err != nil {
			return err
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		s.urlProject = ""
		return nil
	}
	var given inProject
	_ = json.Unmarshal(arguments, &given) // the tool says what is wrong with them
	last, _ := s.projects.LoadOrStore(name, "")
	dir = cmp.Or(given.Project, dir, last.(string))
	err := s.enter(ctx, dir)
	if err == nil {
		s.projects.Store(name, dir)
	}
	return err
}

// identify names a stateless client after all that is known of it. Its replies carry no project, so
// clients of one name may answer each other's notes.
func (s *Server) identify(agent *wire.Agent) {
	if s.projects != nil {
		agent.ID, agent.Kin = "http "+agent.Name+" "+agent.Project, "http "+agent.Name
	}
}
