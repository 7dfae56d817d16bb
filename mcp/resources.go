package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

const scheme = "layout-delta://"

// resources are views of what tools return. argument is the one that takes the address's id.
var resources = []struct{ name, path, description, tool, argument string }{
	{"session", "sessions/{id}", "A session's page, as page_map gives it.", "page_map", "session_id"},
	{"timeline", "timelines/{id}", "A timeline's events.", "timeline_get_delta", "timeline_id"},
	{"anomalies", "timelines/{id}/anomalies", "A timeline's faults, with their causes.", "timeline_get_anomalies", "timeline_id"},
}

func (s *Server) addResources(server *sdk.Server) {
	for _, r := range resources {
		if !slices.ContainsFunc(s.tools, func(t tool) bool { return t.name == r.tool }) {
			continue
		}
		before, after, _ := strings.Cut(scheme+r.path, "{id}")
		template := &sdk.ResourceTemplate{Name: r.name, URITemplate: scheme + r.path, Description: r.description, MIMEType: "text/plain"}
		server.AddResourceTemplate(template, func(ctx context.Context, request *sdk.ReadResourceRequest) (*sdk.ReadResourceResult, error) {
			uri := request.Params.URI
			id := strings.TrimSuffix(strings.TrimPrefix(uri, before), after)
			arguments, err := json.Marshal(map[string]string{r.argument: id})
			if err != nil || id == "" {
				return nil, sdk.ResourceNotFoundError(uri)
			}
			result := s.Call(ctx, r.tool, arguments)
			if result.Failed {
				return nil, errors.New(result.Text)
			}
			return &sdk.ReadResourceResult{Contents: []*sdk.ResourceContents{{URI: uri, MIMEType: "text/plain", Text: result.Text}}}, nil
		})
	}
}
