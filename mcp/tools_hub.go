package mcp

import (
	"cmp"
	"context"

	"layoutdelta/bridge/wire"
)

func hubTools() []tool {
	return []tool{
		define(tool{name: "version", group: always, readOnly: true, offline: true, description: "This server's version."},
			func(s *Server, _ context.Context, _ wire.None, out *report) error {
				out.say("layout-delta %s, protocol %d", s.Build.Version, s.Build.Protocol)
				return nil
			}),
		define(tool{name: "status", group: always, readOnly: true, description: "Who is connected, the open pages and the queue."},
			func(s *Server, ctx context.Context, _ wire.None, out *report) error {
				status, err := wire.HubStatus.Call(ctx, s.hub, wire.None{})
				if err == nil {
					out.say("Your project: %s", cmp.Or(s.hub.Agent().Project, "none; pass project to wait_for_message"))
					writeStatus(out, status)
				}
				return err
			}),
	}
}

// StatusText says who is connected and what is queued.
func StatusText(status wire.Status) string {
	var out report
	writeStatus(&out, status)
	return out.String()
}

func writeStatus(out *report, status wire.Status) {
	out.say("Hub: %s, pid %d", status.Build.Version, status.PID)
	if status.Warning != nil {
		out.say("Demo: none, since %v", status.Warning)
	} else {
		out.say("Demo: %s", status.Demo)
	}
	if status.Browsers == 0 {
		out.say("Browsers: none; `layout-delta window` opens one, and `layout-delta setup` connects your own")
	} else {
		out.say("Browsers: %d", status.Browsers)
	}
	out.say("Notes: %d queued, %d in work", status.Queued, status.Working)
	out.say("Agents: %d", len(status.Agents))
	for _, p := range status.Agents {
		out.say("  %s: %s, in %s", defuse(p.Agent.Name), p.Activity, cmp.Or(p.Agent.Project, "no project"))
	}
	for i, session := range status.Sessions {
		if out.full() {
			out.say("%d more sessions were left out.", len(status.Sessions)-i)
			break
		}
		out.row("session", "%s %s %s", session.ID, quote(session.URL, 120), quote(session.Title, 60))
	}
}
