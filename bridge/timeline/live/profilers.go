package live

import (
	"context"
	"encoding/json"
	"sync"
	"time"

	"layoutdelta/bridge/session"
	"layoutdelta/bridge/wire"
)

const (
	// sampleInterval, in microseconds, gives a 200 ms task 50 samples and costs a page next to nothing.
	sampleInterval = 4000
	keptProfiles   = 4
	commandTime    = 4 * time.Second
	// greetingTime is how long a page that may be stuck has to answer the first command.
	greetingTime = 1500 * time.Millisecond
)

// profilers finds out where a long task's time went, since the browser names only its entry point. A
// page that the hub drives itself is profiled while it is recorded. A user's tab refuses the profiler,
// and is traced for the length of an action instead. Whatever fails, the entry point is still known.
type profilers struct {
	mu        sync.Mutex // guards the map and each one's users
	bySession map[string]*profiler
}

type profiler struct {
	users int

	mu       sync.Mutex // orders commands, and guards the fields below
	on       bool
	endTrace func() []profile
	profiles []profile
}

func (ps *profilers) of(id string, users int) (p *profiler, left int) {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	if ps.bySession == nil {
		ps.bySession = map[string]*profiler{}
	}
	if p = ps.bySession[id]; p == nil {
		p = &profiler{}
		ps.bySession[id] = p
	}
	if p.users += users; p.users == 0 {
		delete(ps.bySession, id)
	}
	return p, p.users
}

func command(ctx context.Context, web session.Web, method string, params, result any) error {
	ctx, cancel := context.WithTimeout(ctx, commandTime)
	defer cancel()
	if params == nil {
		params = wire.None{}
	}
	return web.DevTools().Call(ctx, method, params, result)
}

// use keeps a page's profiler running until release is called.
func (ps *profilers) use(ctx context.Context, web session.Web) (release func()) {
	p, _ := ps.of(web.Info().ID, 1)
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.on && web.Info().Kind != wire.UserTab {
		greeting, cancel := context.WithTimeout(ctx, greetingTime)
		defer cancel()
		p.on = command(greeting, web, "Profiler.enable", nil, nil) == nil &&
			command(ctx, web, "Profiler.setSamplingInterval", map[string]int{"interval": sampleInterval}, nil) == nil &&
			command(ctx, web, "Profiler.start", nil, nil) == nil
	}
	return func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		// It stays listed until it is off, so that the next user waits, and then starts it anew.
		defer ps.of(web.Info().ID, -1)
		if _, users := ps.of(web.Info().ID, 0); users == 1 && p.on {
			p.on = false
			_ = command(context.Background(), web, "Profiler.disable", nil, nil) // the page may have gone
		}
	}
}

// stack says where the time of a task went, if it was profiled.
func (ps *profilers) stack(ctx context.Context, web session.Web, from time.Time, length time.Duration) []wire.Call {
	p, _ := ps.of(web.Info().ID, 0)
	p.mu.Lock()
	defer p.mu.Unlock()
	search := func() []wire.Call {
		for _, known := range p.profiles {
			if calls := known.stack(from, length); len(calls) > 0 {
				return calls
			}
		}
		return nil
	}
	if calls := search(); calls != nil {
		return calls
	}
	p.profiles = p.profiles[max(0, len(p.profiles)-keptProfiles):]
	if p.endTrace != nil {
		p.profiles, p.endTrace = append(p.profiles, p.endTrace()...), nil
	} else if p.on {
		var stopped struct{ Profile cpuProfile }
		asked := time.Now()
		if command(ctx, web, "Profiler.stop", nil, &stopped) == nil {
			took := time.Duration(stopped.Profile.EndTime-stopped.Profile.StartTime) * time.Microsecond
			p.profiles = append(p.profiles, profile{stopped.Profile, asked.Add(-took)}.timedFrom(web.Boot()))
		}
		p.on = command(ctx, web, "Profiler.start", nil, nil) == nil
	}
	return search()
}

// trace profiles a user's tab until stop is called, or a stack is asked for.
func (ps *profilers) trace(ctx context.Context, web session.Web) (stop func()) {
	if web.Info().Kind != wire.UserTab {
		return func() {}
	}
	p, _ := ps.of(web.Info().ID, 0)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.endTrace = startTrace(ctx, web)
	return func() {
		// The next action waits for the lock, and this one need not.
		p.mu.Lock()
		go func() {
			defer p.mu.Unlock()
			if p.endTrace != nil {
				p.profiles, p.endTrace = p.endTrace(), nil
			}
		}()
	}
}

type traceEvent struct {
	Name, ID string
	Pid      int
	Args     struct {
		Data struct {
			CPUProfile cpuProfile
			TimeDeltas []int64
			StartTime  int64
		}
	}
}

// startTrace returns what ends the trace and reads it; nil if it could not be started.
func startTrace(ctx context.Context, web session.Web) func() []profile {
	var mu sync.Mutex // guards chunks
	var chunks []json.RawMessage
	complete := make(chan struct{}, 1)
	unwatch, err := web.Watch(ctx, func(method string, params json.RawMessage) {
		mu.Lock()
		defer mu.Unlock()
		if method == "Tracing.dataCollected" {
			chunks = append(chunks, params)
		} else if method == "Tracing.tracingComplete" && len(complete) == 0 {
			complete <- struct{}{}
		}
	})
	if err != nil {
		return nil
	}
	config := map[string]any{"includedCategories": []string{"disabled-by-default-v8.cpu_profiler"}, "excludedCategories": []string{"*"}}
	if command(ctx, web, "Tracing.start", map[string]any{"traceConfig": config}, nil) != nil {
		unwatch()
		return nil
	}
	started := time.Now()
	return func() []profile {
		defer unwatch()
		if command(context.Background(), web, "Tracing.end", nil, nil) == nil {
			select {
			case <-complete:
			case <-time.After(commandTime):
			}
		}
		mu.Lock()
		defer mu.Unlock()
		profiles := profilesIn(chunks, started)
		for i := range profiles {
			profiles[i] = profiles[i].timedFrom(web.Boot())
		}
		return profiles
	}
}

// profilesIn joins a trace's chunks. Its profiles began about when the command to start it returned.
func profilesIn(chunks []json.RawMessage, started time.Time) (profiles []profile) {
	type key struct {
		pid int
		id  string
	}
	index := map[key]int{}
	for _, chunk := range chunks {
		var events struct{ Value []traceEvent }
		_ = json.Unmarshal(chunk, &events) // events of other shapes are of no use, and the rest are read
		for _, e := range events.Value {
			if e.Name != "Profile" && e.Name != "ProfileChunk" {
				continue
			}
			if _, known := index[key{e.Pid, e.ID}]; !known {
				index[key{e.Pid, e.ID}], profiles = len(profiles), append(profiles, profile{start: started})
			}
			p, data := &profiles[index[key{e.Pid, e.ID}]], e.Args.Data
			p.Nodes, p.Samples = append(p.Nodes, data.CPUProfile.Nodes...), append(p.Samples, data.CPUProfile.Samples...)
			p.TimeDeltas, p.StartTime = append(p.TimeDeltas, data.TimeDeltas...), max(p.StartTime, data.StartTime)
		}
	}
	return profiles
}
