package browser

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"testing"

	"layoutdelta/bridge/browser/cdp"
)

func TestAFrameThatHasGoneIsForgottenAndItsIdIsNotUsedAgain(t *testing.T) {
	var w worlds
	top, gone, stays := w.idOf("top", "s", 0), w.idOf("gone", "s", 0), w.idOf("stays", "s", 0)
	forgetOthers := w.census()
	meanwhile := w.idOf("meanwhile", "s", 0)
	forgetOthers(map[string]int{"top": top, "stays": stays})

	next := w.idOf("next", "s", 0)
	if _, err := w.edit(gone, nil); !errors.Is(err, errFrameGone) {
		t.Errorf("the frame that has gone gave %v", err)
	}
	if got, want := slices.Sorted(maps.Keys(w.frames)), []int{0, stays, meanwhile, next}; !slices.Equal(got, want) {
		t.Errorf("the frames are %v, want %v", got, want)
	}
}

func TestAContextIsForgottenWhenItsOwnSessionEndsIt(t *testing.T) {
	target := newTarget(&remote{}, "top", "t1", 0)
	target.worlds.renew("top", mainWorld{"page", 1})
	target.worlds.renew("near", mainWorld{"page", 2})
	target.worlds.renew("far", mainWorld{"other", 2})
	left := func(method, params string, want ...string) {
		t.Helper()
		target.hearFrom(cdp.Event{Session: "page", Method: method, Params: json.RawMessage(params)})
		if got := slices.Sorted(maps.Keys(target.worlds.mains)); !slices.Equal(got, want) {
			t.Errorf("after %s there are %v, want %v", method, got, want)
		}
	}
	left("Runtime.executionContextDestroyed", `{"executionContextId": 2}`, "far", "top")
	left("Runtime.executionContextsCleared", `{}`, "far")
}
