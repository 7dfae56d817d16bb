package browser

import (
	"cmp"
	"context"
	"errors"
	"time"

	"layoutdelta/bridge/browser/cdp"
	"layoutdelta/bridge/wire"
)

// Evaluate runs an expression as the page's console would, and returns its value as JSON.
func (t *Target) Evaluate(ctx context.Context, expression string) (string, error) {
	release, err := t.Take(ctx, wire.Agent{}, wire.Action{})
	if err != nil {
		return "", err
	}
	defer release()
	var outcome evaluation
	err = t.DevTools().Call(ctx, "Runtime.evaluate", object{
		"expression": expression, "replMode": true, "userGesture": true, "timeout": (answerTime - time.Second).Milliseconds(),
	}, &outcome)
	if id := outcome.Result.ObjectID; err == nil && outcome.ExceptionDetails == nil && id != "" {
		defer func() { _ = t.send(ctx, "Runtime.releaseObject", object{"objectId": id}) }()
		outcome = evaluation{}
		err = t.DevTools().Call(ctx, "Runtime.callFunctionOn", object{"objectId": id, "functionDeclaration": portray, "awaitPromise": true}, &outcome)
		outcome.Result.Description, outcome.Result.Value = outcome.Result.String(), nil
	}
	if refusal, refused := errors.AsType[*cdp.Refusal](err); refused {
		return "", wire.Fail(wire.ScriptThrew, "", "%s", refusal.Message)
	} else if err == nil && outcome.ExceptionDetails != nil {
		return "", wire.Fail(wire.ScriptThrew, "", "%s", outcome.ExceptionDetails)
	}
	return cmp.Or(string(outcome.Result.Value), outcome.Result.String()), err
}

// portray awaits an object and writes it as JSON, with what JSON has no form for made readable.
const portray = `async function () {
	return JSON.stringify(await this, (_, v) =>
		v instanceof Element ? v.cloneNode().outerHTML :
		v instanceof Error || typeof v === "function" || typeof v === "bigint" ? String(v) :
		v && typeof v === "object" && v[Symbol.iterator] ? [...v] : v)?.slice(0, 100000);
}`
