package browser

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
)

// handful is how many nodes are asked for before any answer is waited for.
const handful = 500

// roots is the finding of a page's closed shadow roots, which only the debugger can see.
type roots struct {
	opening sync.Mutex // held for a round
	// rounds counts those that found any.
	rounds atomic.Int64
}

// catchUp returns once no root that the probe has met is still on its way to it, whichever call met it.
func (t *Target) catchUp(ctx context.Context, frame cdpFrame, suspects bool) error {
	t.roots.opening.Lock()
	defer t.roots.opening.Unlock()
	if !suspects {
		return nil
	}
	// The probe names a suspect only once, so a round outlasts the call that began it.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), openTime)
	defer cancel()
	found, err := t.openRoots(ctx, frame)
	if found {
		t.roots.rounds.Add(1)
	}
	return err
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
	var closed []int
	for _, suspect := range suspects.Result.DeepSerializedValue.Value {
		if root := suspect.Value.ShadowRoot.Value; root.Mode == "closed" {
			closed = append(closed, root.BackendNodeID)
		}
	}
	err = devtools.Call(ctx, "Runtime.releaseObject", object{"objectId": suspects.Result.ObjectID}, nil)
	for some := range slices.Chunk(closed, handful) {
		if err == nil {
			err = t.hand(ctx, frame, some, "(...roots) => roots.forEach(layoutDeltaProbe.adoptRoot)")
		}
	}
	return len(closed) > 0, err
}

// hand calls a function in a frame's world, with nodes that only the debugger could find.
func (t *Target) hand(ctx context.Context, frame cdpFrame, nodes []int, function string) error {
	devtools, group := t.on(frame.session), rand.Text()
	arguments, failures := make([]object, len(nodes)), make([]error, len(nodes))
	var resolving sync.WaitGroup
	for i, node := range nodes {
		resolving.Go(func() {
			var resolved struct{ Object remoteValue }
			failures[i] = devtools.Call(ctx, "DOM.resolveNode", object{"backendNodeId": node, "executionContextId": frame.world, "objectGroup": group}, &resolved)
			arguments[i] = object{"objectId": resolved.Object.ObjectID}
		})
	}
	resolving.Wait()
	err := cmp.Or(failures...)
	if err == nil {
		err = devtools.Call(ctx, "Runtime.callFunctionOn", object{"executionContextId": frame.world, "functionDeclaration": function, "arguments": arguments}, nil)
	}
	return errors.Join(err, devtools.Call(ctx, "Runtime.releaseObjectGroup", object{"objectGroup": group}, nil))
}
