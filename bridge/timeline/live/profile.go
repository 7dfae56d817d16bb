package live

import (
	"cmp"
	"slices"
	"time"

	"layoutdelta/bridge/wire"
)

// cpuProfile is V8's, or a chunk of one. Times are microseconds.
type cpuProfile struct {
	Nodes      []profileNode
	Samples    []int
	TimeDeltas []int64
	StartTime  int64
	EndTime    int64
}

type profileNode struct {
	ID, Parent int
	Children   []int
	CallFrame  callFrame
}

type callFrame struct {
	FunctionName, URL        string
	LineNumber, ColumnNumber int
}

// profile is a cpuProfile on the wall clock.
type profile struct {
	cpuProfile
	start time.Time
}

// timedFrom replaces a guessed start, which is as far out as a busy page was slow to answer, with the
// one that the browser's steady clock gives. boot is when that read 0, unless it has since stood still
// while the computer slept.
func (p profile) timedFrom(boot time.Time) profile {
	if exact := boot.Add(time.Duration(p.StartTime) * time.Microsecond); exact.Sub(p.start).Abs() < commandTime {
		p.start = exact
	}
	return p
}

// stack returns the functions that ran for a good part of a stretch of time, the innermost first.
func (p profile) stack(from time.Time, length time.Duration) []wire.Call {
	const mostCalls = 40
	nodes := map[int]*profileNode{}
	for i := range p.Nodes {
		nodes[p.Nodes[i].ID] = &p.Nodes[i]
	}
	for _, node := range p.Nodes {
		for _, child := range node.Children {
			if nodes[child] != nil {
				nodes[child].Parent = node.ID
			}
		}
	}
	hits, total, at := map[int]int{}, 0, p.start
	for i, id := range p.Samples[:min(len(p.Samples), len(p.TimeDeltas))] {
		if at = at.Add(time.Duration(p.TimeDeltas[i]) * time.Microsecond); !at.Before(from) && at.Before(from.Add(length)) {
			hits[id]++
			total++
		}
	}
	type share struct{ hits, depth int }
	shares := map[callFrame]share{}
	for id, count := range hits {
		var path []callFrame
		for node := nodes[id]; node != nil && len(path) <= len(nodes); node = nodes[node.Parent] {
			path = append(path, node.CallFrame)
		}
		for i, frame := range path {
			if slices.Index(path, frame) == i {
				shares[frame] = share{shares[frame].hits + count, max(shares[frame].depth, len(path)-i)}
			}
		}
	}
	var frames []callFrame
	for frame, s := range shares {
		if frame.URL != "" && 3*s.hits > total {
			frames = append(frames, frame)
		}
	}
	slices.SortFunc(frames, func(a, b callFrame) int {
		return cmp.Or(shares[b].depth-shares[a].depth, shares[b].hits-shares[a].hits, cmp.Compare(a.FunctionName, b.FunctionName))
	})
	var calls []wire.Call
	for _, f := range frames[:min(len(frames), mostCalls)] {
		calls = append(calls, wire.Call{Function: f.FunctionName, URL: wire.Redact(f.URL), Line: f.LineNumber + 1, Column: f.ColumnNumber + 1})
	}
	return calls
}
