package browser

import (
	"context"
	"encoding/json"
	"errors"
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
		again, err := t.askOnce(ctx, id, question, result)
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
func (t *Target) askOnce(ctx context.Context, id int, question object, result any) (outdated bool, err error) {
	frame, err := t.world(ctx, id)
	if err != nil {
		return false, err
	}
	var outcome evaluation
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
	if answer.Suspects {
		if outdated, err = t.openRoots(ctx, frame); err != nil || (outdated && slices.Contains(reading, question["method"].(string))) {
			return outdated, err
		}
	}
	if answer.Fault != nil {
		return false, answer.Fault
	}
	return false, json.Unmarshal(answer.Result.Result, result)
}

// openRoots hands the probe the closed shadow roots of the elements that it suspects of having one.
func (t *Target) openRoots(ctx context.Context, frame cdpFrame) (found bool, err error) {
	type node struct {
		BackendNodeID int
		Mode          string
	}
	var suspects struct {
		Result struct {
			ObjectID            string
			DeepSerializedValue struct {
				Value []struct {
					Value struct{ ShadowRoot struct{ Value node } }
				}
			}
		}
	}
	devtools := t.on(frame.session)
	if err := devtools.Call(ctx, "Runtime.evaluate", object{
		"contextId": frame.world, "expression": "layoutDeltaProbe.suspects()",
		"serializationOptions": object{"serialization": "deep", "maxDepth": 1, "additionalParameters": object{"includeShadowTree": "all", "maxNodeDepth": 0}},
	}, &suspects); err != nil {
		return false, err
	}
	for _, suspect := range suspects.Result.DeepSerializedValue.Value {
		if root := suspect.Value.ShadowRoot.Value; root.Mode == "closed" && err == nil {
			found, err = true, t.hand(ctx, frame, root.BackendNodeID, "function () { layoutDeltaProbe.adoptRoot(this) }", 0)
		}
	}
	return found, errors.Join(err, devtools.Call(ctx, "Runtime.releaseObject", object{"objectId": suspects.Result.ObjectID}, nil))
}
