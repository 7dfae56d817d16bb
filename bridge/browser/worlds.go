package browser

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"strings"
	"sync"
	"sync/atomic"

	"layoutdelta/bridge/browser/cdp"
	"layoutdelta/bridge/wire"
)

var errFrameGone = wire.Fail(wire.StaleRef, "get a fresh ref from page_map", "the frame is no longer in the page")

// worlds keeps track of a Target's frames, and of the isolated world that the probe has in each.
type worlds struct {
	// changes counts the frames that have come and the documents that have loaded. flatAt is one more
	// than that count when the page was last seen to have no frame but the top one.
	changes, flatAt atomic.Int64

	mu     sync.Mutex        // guards the fields below, and is never held during a call
	frames map[int]*cdpFrame // by our id for them, which is 0 for the top one and is never used again
	nextID int
	// mains holds the execution contexts of the page's own scripts, by their frames' keys.
	mains   map[string]mainWorld
	nextRef int
}

type mainWorld struct {
	session string
	context int
}

type cdpFrame struct {
	key, session string
	parent       int
	// world is the probe's execution context; 0 until it is made.
	world int
	// knownIn is the parent's world that has been told which element shows this frame.
	knownIn int
}

type frameTree struct {
	Frame       struct{ ID, ParentID, URL string }
	ChildFrames []frameTree
}

type contextEvent struct {
	Context struct {
		ID      int
		AuxData struct {
			IsDefault bool
			FrameID   string
		}
	}
}

type evaluation struct {
	Result           remoteValue
	ExceptionDetails *exception
}

// edit changes a frame, if there is one with that id, and returns it.
func (w *worlds) edit(id int, change func(*cdpFrame)) (cdpFrame, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	frame := w.frames[id]
	if frame == nil {
		return cdpFrame{}, errFrameGone
	}
	if change != nil {
		change(frame)
	}
	return *frame, nil
}

// find returns the frame that has a key, and its id. The caller holds mu.
func (w *worlds) find(key string) (*cdpFrame, int) {
	for id, frame := range w.frames {
		if frame.key == key {
			return frame, id
		}
	}
	return nil, 0
}

// idOf numbers a frame, and notes where it is now.
func (w *worlds) idOf(key, session string, parent int) int {
	w.mu.Lock()
	defer w.mu.Unlock()
	f, id := w.find(key)
	if f == nil {
		if w.frames == nil {
			w.frames = map[int]*cdpFrame{}
		}
		f, id = &cdpFrame{key: key}, w.nextID
		w.frames[id] = f
		w.nextID++
	}
	if f.session != session {
		f.session, f.parent, f.world = session, parent, 0
	}
	return id
}

// census starts a listing of the frames. Given the ids that it found, by their keys, the function that it
// returns forgets the other frames, but for those that were numbered meanwhile.
func (w *worlds) census() func(found map[string]int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	known := w.nextID
	return func(found map[string]int) {
		w.mu.Lock()
		defer w.mu.Unlock()
		maps.DeleteFunc(w.frames, func(id int, frame *cdpFrame) bool {
			_, there := found[frame.key]
			return id != 0 && id < known && !there
		})
	}
}

// end forgets an execution context of a session; with 0, all of them.
func (w *worlds) end(session string, context int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	maps.DeleteFunc(w.mains, func(_ string, main mainWorld) bool {
		return main.session == session && (context == 0 || main.context == context)
	})
}

// renew notes that a frame has a new document, and the execution context of its scripts if that is known.
func (w *worlds) renew(key string, main mainWorld) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.mains == nil {
		w.mains = map[string]mainWorld{}
	}
	if main.context != 0 {
		w.mains[key] = main
	}
	if frame, _ := w.find(key); frame != nil {
		frame.world = 0
	}
}

func (w *worlds) mainOf(key string) int {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.mains[key].context
}

// refsFrom returns the next free ref, which is at least floor.
func (w *worlds) refsFrom(floor int) int {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.nextRef = max(w.nextRef, floor)
	return w.nextRef
}

// isLost reports whether a call failed because its document has gone.
func isLost(err error) bool {
	refusal, refused := errors.AsType[*cdp.Refusal](err)
	return refused && (strings.Contains(refusal.Message, "context") || strings.Contains(refusal.Message, "navigated") || strings.Contains(strings.ToLower(refusal.Message), "frame"))
}

func (t *Target) begin(ctx context.Context) error {
	_, err := t.attach(ctx)
	if err == nil {
		t.worlds.idOf(t.targetID, t.cdpSessions()[0], 0)
	}
	return err
}

func (t *Target) frames(ctx context.Context) (frames []wire.Frame, err error) {
	if err := t.begin(ctx); err != nil {
		return nil, err
	}
	now := t.worlds.changes.Load() + 1
	if t.worlds.flatAt.Load() == now {
		return nil, nil
	}
	ids, forgetOthers, whole := map[string]int{}, t.worlds.census(), true
	var visit func(tree frameTree, session string)
	visit = func(tree frameTree, session string) {
		parent, known := ids[tree.Frame.ParentID]
		if tree.Frame.ParentID != "" && (!known || (!isWeb(tree.Frame.URL) && !strings.HasPrefix(tree.Frame.URL, "data:"))) {
			return
		}
		id := t.worlds.idOf(tree.Frame.ID, session, parent)
		if ids[tree.Frame.ID] = id; id != 0 && t.introduce(ctx, id) == nil {
			frames = append(frames, wire.Frame{ID: id, Parent: parent, URL: tree.Frame.URL})
		}
		for _, child := range tree.ChildFrames {
			visit(child, session)
		}
	}
	sessions := t.cdpSessions()
	for i, session := range sessions {
		var root struct{ FrameTree frameTree }
		limit := ctx
		if i > 0 { // a frame that is stuck stays one box
			var cancel context.CancelFunc
			limit, cancel = context.WithTimeout(ctx, stuckTime)
			defer cancel()
		}
		if err := t.on(session).Call(limit, "Page.getFrameTree", nil, &root); err == nil {
			visit(root.FrameTree, session)
		} else if i == 0 {
			return nil, t.explain(err)
		} else {
			whole = false
		}
		if i == 0 && len(root.FrameTree.ChildFrames) == 0 && len(sessions) == 1 {
			t.worlds.flatAt.Store(now)
		}
	}
	if whole {
		forgetOthers(ids)
	}
	return frames, nil
}

// introduce tells a frame's parent which of its elements shows the frame.
func (t *Target) introduce(ctx context.Context, id int) error {
	child, err := t.worlds.edit(id, nil)
	if err != nil {
		return err
	}
	parent, err := t.world(ctx, child.parent)
	if err != nil || child.knownIn == parent.world {
		return err
	}
	var owner struct{ BackendNodeID int }
	if err = t.on(parent.session).Call(ctx, "DOM.getFrameOwner", object{"frameId": child.key}, &owner); err == nil {
		err = t.hand(ctx, parent, []int{owner.BackendNodeID}, fmt.Sprintf("(element) => layoutDeltaProbe.adoptFrame(element, %d)", id))
	}
	if err == nil {
		_, err = t.worlds.edit(id, func(f *cdpFrame) { f.knownIn = parent.world })
	}
	return err
}

// world returns a frame with the probe in it.
func (t *Target) world(ctx context.Context, id int) (cdpFrame, error) {
	frame, err := t.worlds.edit(id, nil)
	if err != nil || frame.world != 0 {
		return frame, err
	}
	var made struct{ ExecutionContextID int }
	if err := t.on(frame.session).Call(ctx, "Page.createIsolatedWorld", object{"frameId": frame.key, "worldName": "layout-delta"}, &made); err != nil {
		return frame, err
	}
	if err := t.run(ctx, frame.session, made.ExecutionContextID, "probe.js"); err != nil {
		return frame, err
	}
	return t.worlds.edit(id, func(f *cdpFrame) { f.world = made.ExecutionContextID })
}

// run evaluates one of the extension's built scripts.
func (t *Target) run(ctx context.Context, session string, world int, name string) error {
	script, err := t.remote.fleet.Script(name)
	if err != nil {
		return err
	}
	return t.on(session).Call(ctx, "Runtime.evaluate", object{"expression": string(script) + "\n;0", "contextId": world}, nil)
}
