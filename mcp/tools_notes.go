package mcp

import (
	"cmp"
	"context"
	"crypto/rand"
	"strings"
	"time"

	"layoutdelta/bridge/wire"
)

// pendingLimit is how many notes fit in one result.
const pendingLimit = 5

func noteTools() []tool {
	return []tool{
		define(tool{
			name: "open_window", group: chat,
			description: "Open a page in the user's browser so they can Alt+click elements and write notes. Then call wait_for_message.",
		}, (*Server).openWindow),
		define(tool{
			name: "wait_for_message", group: chat, readOnly: true, takes: true,
			description: "Wait for the user's next note: their text, the element and any measured move. Answer with reply_in_window, then wait again. Keep looping until told to stop.",
		}, (*Server).waitForMessage),
		define(tool{
			name: "reply_in_window", group: chat,
			description: "Answer a note in its thread, after saving your edit. Returns whether the edit landed as asked.",
		}, (*Server).replyInWindow),
		define(tool{
			name: "pending_requests", group: chat, readOnly: true, takes: true,
			description: "Take the queued notes without waiting.",
		}, (*Server).pendingRequests),
	}
}

type inProject struct {
	Project string `json:"project,omitempty" jsonschema:"your project's absolute path"`
}

// enter makes a folder the agent's project from now on.
func (s *Server) enter(ctx context.Context, dir string) error {
	if dir = strings.TrimSpace(dir); dir == "" {
		return nil
	}
	found, err := s.Project(dir)
	if err == nil {
		s.hub.Introduce(ctx, func(agent *wire.Agent) {
			moved := agent.Project != found.Project
			agent.Project, agent.Plain, agent.TargetURL = found.Project, found.Plain, found.TargetURL
			s.identify(agent)
			if agent.Android == nil || found.Android != nil && moved {
				agent.Android = found.Android
			}
		})
	}
	return err
}

type openArgs struct {
	URL string `json:"url,omitempty" jsonschema:"default: the configured page, else a demo; android for a device"`
	inProject
}

func (s *Server) openWindow(ctx context.Context, args openArgs, out *report) (err error) {
	if err := s.enter(ctx, args.Project); err != nil {
		return err
	}
	query := s.Window()
	if view := s.enterDevice(ctx, args.URL); view != "" {
		query.URL = view
	} else if query.URL = s.hub.Agent().TargetURL; strings.TrimSpace(args.URL) != "" {
		if query.URL, err = s.WebAddress(args.URL); err != nil {
			return err
		}
	}
	window, err := wire.OpenWindow.Call(ctx, s.hub, query)
	if err != nil {
		return err
	}
	out.say("%s", WindowText(window))
	out.next = "The user Alt+clicks an element and types a note. Call wait_for_message now, answer each note with reply_in_window, and keep listening until told to stop."
	return nil
}

// WindowText says what became of a request to show a page.
func WindowText(window wire.Window) string {
	switch {
	case strings.HasPrefix(window.URL, wire.AndroidScheme):
		return deviceViewText(window.Showing)
	case window.Showing == wire.NoDisplay:
		return "There is no display, so no browser was opened. Open this address in a browser that has the extension: " + window.URL
	case window.Showing == wire.NotWanted:
		return "Open this address in a browser that has the extension: " + window.URL
	case !window.Enabled:
		return "Opened " + window.URL + "\nLayout Delta is off on that site until its toolbar button is clicked."
	}
	return "Opened " + window.URL
}

type waitArgs struct {
	Timeout *int `json:"timeoutSec,omitempty" range:"1,50"`
	Round   int  `json:"round,omitempty" jsonschema:"from the previous result"`
	inProject
}

func (s *Server) waitForMessage(ctx context.Context, args waitArgs, out *report) error {
	if err := s.enter(ctx, args.Project); err != nil {
		return err
	}
	length := time.Duration(or(args.Timeout, cmp.Or(s.WaitSeconds, s.usualWait()))) * time.Second
	wait := wire.Wait{Call: rand.Text(), Round: args.Round, Until: time.Now().Add(length).UnixMilli()}
	result, err := wire.WaitForNote.Call(ctx, s.hub, wait)
	if err := s.unlessCancelled(ctx, wait.Call, err); err != nil {
		return err
	}
	if len(result.Notes) == 0 {
		out.say("No message yet. This is normal: keep listening.")
	}
	s.writeDeliveries(out, result)
	return nil
}

// usualWait stays under the time at which the client cuts a call.
func (s *Server) usualWait() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	if strings.Contains(strings.ToLower(s.clientName), "cursor") {
		return 25
	}
	return 40
}

// unlessCancelled gives back whatever a cancelled call took, since its result will reach nobody.
func (s *Server) unlessCancelled(ctx context.Context, call string, err error) error {
	if ctx.Err() == nil {
		return err
	}
	after, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	// If this fails too, the agent still finds the note among those it has to answer.
	_, _ = wire.GiveBack.Call(after, s.hub, wire.Wait{Call: call})
	return ctx.Err()
}

func (s *Server) writeDeliveries(out *report, result wire.Deliveries) {
	var ids []string
	for i, delivery := range result.Notes {
		if i > 0 {
			out.say("")
		}
		writeNote(out, delivery)
		s.nameSession(out, delivery.Note.Session)
		ids = append(ids, delivery.Note.RequestID)
	}
	out.next = loopText(result.Standing, ids...)
}

type replyArgs struct {
	Text      string `json:"text" jsonschema:"brief Markdown, in the note's language"`
	RequestID string `json:"requestId,omitempty"`
	Status    string `json:"status,omitempty" enum:"done,error,working" jsonschema:"default done; working for progress or a question"`
	Role      string `json:"role,omitempty" enum:"assistant,system"`
}

func (s *Server) replyInWindow(ctx context.Context, args replyArgs, out *report) error {
	id := strings.TrimSpace(args.RequestID)
	reply := wire.Reply{ID: rand.Text(), Text: args.Text, Status: cmp.Or(wire.State(args.Status), wire.Done), System: args.Role == "system"}
	receipt, err := wire.ReplyToNote.Call(ctx, s.hub, wire.Answer{RequestID: id, Reply: reply})
	if err != nil {
		return err
	}
	out.next = loopText(receipt.Standing)
	switch {
	case receipt.Loose && id != "":
		return wire.Fail(wire.UnknownNote, strings.TrimSuffix(out.next, "."), "there is no note %s, so the text went to the user's inbox", quote(id, 40))
	case receipt.Loose:
		out.say("With no requestId, the text went to the user's inbox and closed no note.")
	case receipt.Outcome != nil:
		writeOutcome(out, "", *receipt.Outcome)
	default:
		out.say("Shown in the thread of %s, which is now %s.", id, receipt.State)
	}
	return nil
}

type pendingArgs struct {
	IncludeConsumed bool  `json:"includeConsumed,omitempty" jsonschema:"also those you took and have not answered"`
	MarkConsumed    *bool `json:"markConsumed,omitempty" jsonschema:"false only looks"`
}

func (s *Server) pendingRequests(ctx context.Context, args pendingArgs, out *report) error {
	query := wire.PendingQuery{Call: rand.Text(), Take: or(args.MarkConsumed, true), Taken: args.IncludeConsumed, Limit: pendingLimit}
	result, err := wire.Pending.Call(ctx, s.hub, query)
	if err := s.unlessCancelled(ctx, query.Call, err); err != nil {
		return err
	}
	if len(result.Notes) == 0 {
		out.say("No notes are queued.")
	}
	s.writeDeliveries(out, result)
	return nil
}
