package browser

import (
	"context"
	"encoding/json"
	"slices"

	"layoutdelta/bridge/browser/cdp"
	"layoutdelta/bridge/wire"
)

// reading lists the probe's methods that may be asked twice.
var reading = []string{"tree", "survey", "secrets", "place", "map", "search", "inspect", "aim", "reach", "view", "keep", "clues"}

// companions are the scripts that the probe's methods need in the page's own world.
var companions = map[string]string{wire.AskClues.Name: "sources.js", wire.AskReplay.Name: "replay.js"}

func (t *Target) ask(ctx context.Context, id int, method string, params, result any) error {
	if err := t.begin(ctx); err != nil {
		return err
	}
	frame, err := t.worlds.edit(id, nil)
	if err != nil {
		return err
	}
	place := wire.Place{Scale: 1}
	if id != 0 {
		if place, err = wire.AskPlace.Call(ctx, t.frame(frame.parent), wire.FrameRef{Frame: id}); err != nil {
			return err
		}
	}
	if script := companions[method]; script != "" {
		// In a document that has just gone, the question that follows fails or is asked again.
		if err := t.run(ctx, frame.session, t.worlds.mainOf(frame.key), script); err != nil && !isLost(err) {
			return t.explain(err)
		}
	}
	// Each level of closed shadow roots, and each navigation meanwhile, takes another try.
	const tries = 6
	for try := 1; ; try++ {
		question := object{"method": method, "params": params, "frame": id, "place": place, "refFloor": t.worlds.refsFrom(1)}
		again, err := t.askOnce(ctx, id, question, try == tries, result)
		if isLost(err) {
			_, _ = t.worlds.edit(id, func(f *cdpFrame) { f.world = 0 })
			again, err = true, wire.Fail(wire.PageBusy, "try again in a moment", "the page is loading")
		}
		if !again || try == tries || !slices.Contains(reading, method) {
			return t.explain(err)
		}
	}
}

// askOnce also reports whether the probe has since been shown roots that its answer left out.
// Such an answer is kept only on the last try.
func (t *Target) askOnce(ctx context.Context, id int, question object, last bool, result any) (outdated bool, err error) {
	frame, err := t.world(ctx, id)
	if err != nil {
		return false, err
	}
	var outcome evaluation
	known := t.roots.rounds.Load()
	if err := t.on(frame.session).Call(ctx, "Runtime.callFunctionOn", object{
		"executionContextId": frame.world, "functionDeclaration": "(question) => layoutDeltaProbe.ask(question)",
		"arguments": []object{{"value": question}}, "awaitPromise": true,
	}, &outcome); err != nil {
		return false, err
	}
	if outcome.ExceptionDetails != nil {
		// The probe throws nothing, so the number has come to mean a world in another process.
		return false, &cdp.Refusal{Message: "the context has no probe"}
	}
	var answer struct {
		Result struct {
			Result  json.RawMessage
			NextRef int
		}
		Fault    *wire.Error
		Suspects bool
	}
	if err := json.Unmarshal([]byte(outcome.Result.String()), &answer); err != nil {
		return false, err
	}
	t.worlds.refsFrom(answer.Result.NextRef)
	if err := t.catchUp(ctx, frame, answer.Suspects); err != nil {
		return false, err
	}
	outdated = t.roots.rounds.Load() != known && slices.Contains(reading, question["method"].(string))
	if answer.Fault != nil {
		return outdated, answer.Fault
	}
	if outdated && !last {
		return true, nil
	}
	return false, json.Unmarshal(answer.Result.Result, result)
}
