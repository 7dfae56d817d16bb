// Package browser makes sessions of web pages, and starts browsers.
package browser

import (
	"context"
	"errors"
	"slices"
	"time"

	"layoutdelta/bridge/wire"
)

// answerTime is how long a page has to answer the probe.
const answerTime = 5 * time.Second

// transport reaches the probe in each frame of one page. Frame 0 is the top one, and every frame
// answers in the top one's coordinates.
type transport interface {
	ask(ctx context.Context, frame int, method string, params, result any) error
	frames(ctx context.Context) ([]wire.Frame, error)
	// attach keeps the debugger on the page until release is called. command needs it.
	attach(ctx context.Context) (release func(), err error)
	command(ctx context.Context, method string, params, result any) error
	// turn tells the user that an agent starts to act, or with no name that it has finished.
	turn(ctx context.Context, agent string) error
	// inFront reports whether the page is sure to be painted.
	inFront() bool
	// route turns an address that an agent may open here into the one to load.
	route(ctx context.Context, address string) (string, error)
	// revive makes a page that has crashed or is stuck ready for an action that loads something.
	revive(ctx context.Context, verb wire.Verb) error
}

// page is the part of a session that is the same however the page is reached.
type page struct {
	transport
	*journal
}

type frameCaller struct {
	page
	frame int
}

func (f frameCaller) Call(ctx context.Context, method string, params, result any) error {
	if err := f.trouble(); err != nil {
		return err
	}
	return withinTime(ctx, func(ctx context.Context) error { return f.ask(ctx, f.frame, method, params, result) })
}

func withinTime(parent context.Context, call func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(parent, answerTime)
	defer cancel()
	err := call(ctx)
	if errors.Is(err, context.DeadlineExceeded) && parent.Err() == nil {
		return wire.Fail(wire.PageBusy, "it may be showing a dialog or be stuck in a loop; try again, or reload it. Only the user can free a tab of theirs", "the page did not answer within %v", answerTime)
	}
	return err
}

func (p page) frame(id int) wire.Caller { return frameCaller{p, id} }

// Frame takes the probe's methods to one frame.
func (p page) Frame(id int) wire.Caller { return p.frame(id) }

// Frames lists the readable frames, and so tells each probe which of its elements show them.
func (p page) Frames(ctx context.Context) (frames []wire.Frame, err error) {
	if err := p.trouble(); err != nil {
		return nil, err
	}
	err = withinTime(ctx, func(ctx context.Context) error {
		frames, err = p.frames(ctx)
		return err
	})
	return frames, err
}

// frameOf is the id of the frame that a ref is in.
func frameOf(ref string) int {
	frame, _ := wire.FrameOfRef(ref)
	return frame
}

// inFrames puts a question about selector to the frame that its ref names. CSS goes to the top frame
// and, while nothing matches, to each of the others.
func inFrames[R any](ctx context.Context, p page, selector string, ask func(wire.Caller) (R, error)) (R, error) {
	if frame, isRef := wire.FrameOfRef(selector); isRef {
		return ask(p.frame(frame))
	}
	result, err := ask(p.frame(0))
	if !wire.Is(err, wire.NoMatch) {
		return result, err
	}
	frames, listErr := p.Frames(ctx)
	if listErr != nil {
		return result, listErr
	}
	matches := 0
	for _, frame := range frames {
		if inner, innerErr := ask(p.frame(frame.ID)); !wire.Is(innerErr, wire.NoMatch) && !wire.Is(innerErr, wire.StaleRef) {
			result, err = inner, innerErr
			matches++
		}
	}
	if matches > 1 {
		err = wire.Fail(wire.Ambiguous, "use a ref from element_search", "the selector matches in %d frames", matches)
	}
	return result, err
}

// Tree returns the layout tree, with the tree of each readable frame under the frame's node.
func (p page) Tree(ctx context.Context, query wire.SnapshotQuery) (wire.Tree, error) {
	if _, err := p.Frames(ctx); err != nil {
		return wire.Tree{}, err
	}
	tree, err := inFrames(ctx, p, query.Selector, func(frame wire.Caller) (wire.Tree, error) {
		return wire.AskTree.Call(ctx, frame, query)
	})
	depths := map[string]int{}
	for i := 0; i < len(tree.Nodes); i++ {
		node := tree.Nodes[i]
		if node.Parent != "" {
			depths[node.Ref] = depths[node.Parent] + 1
		}
		if left := query.MaxDepth - depths[node.Ref] - 1; node.Frame != 0 && left >= 0 {
			// A frame that does not answer stays one box.
			if inner, err := wire.AskTree.Call(ctx, p.frame(node.Frame), wire.SnapshotQuery{MaxDepth: left}); err == nil && len(inner.Nodes) > 0 {
				inner.Nodes[0].Parent = node.Ref
				tree.Nodes = append(tree.Nodes, inner.Nodes...)
			}
		}
	}
	return tree, err
}

// Survey measures the frame that holds the query's nodes.
func (p page) Survey(ctx context.Context, query wire.SurveyQuery) (wire.Survey, error) {
	ask := func(frame wire.Caller) (wire.Survey, error) { return wire.AskSurvey.Call(ctx, frame, query) }
	if len(query.Locators) == 0 || query.Locators[0].Frame == "" {
		return inFrames(ctx, p, query.Selector, ask)
	}
	frames, err := p.Frames(ctx)
	if err != nil {
		return wire.Survey{}, err
	}
	// The address and the viewport that matter are the top frame's.
	top, err := wire.AskSurvey.Call(ctx, p.frame(0), wire.SurveyQuery{Limit: 1})
	if err != nil {
		return top, err
	}
	at := slices.IndexFunc(frames, func(f wire.Frame) bool { return f.URL == query.Locators[0].Frame })
	if at < 0 {
		return wire.Survey{}, wire.Fail(wire.PageBusy, "", "the element's frame is not in the page")
	}
	survey, err := ask(p.frame(frames[at].ID))
	survey.Page = top.Page
	return survey, err
}

// Keep asks the top frame, which also knows whether the user has been in any other.
func (p page) Keep(ctx context.Context) (wire.Reason, error) {
	keep, err := wire.AskKeep.Call(ctx, p.frame(0), wire.None{})
	return keep.Reason, err
}

// Served digests the files of the top frame.
func (p page) Served(ctx context.Context) (string, error) {
	digest, err := wire.AskServed.Call(ctx, p.frame(0), wire.None{})
	return digest.Text, err
}
