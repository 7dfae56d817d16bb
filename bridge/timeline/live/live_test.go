package live

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"layoutdelta/bridge/session"
	"layoutdelta/bridge/timeline/store"
	"layoutdelta/bridge/wire"
)

// ticker is a page whose text changes once for each question. Like the probe, it repeats what the
// asker has not confirmed.
type ticker struct {
	session.Web
	mu      sync.Mutex
	samples []wire.Sample
}

func (p *ticker) Info() wire.Session    { return wire.Session{ID: "s1", Kind: wire.UserTab} }
func (p *ticker) Frame(int) wire.Caller { return p }

func (p *ticker) Call(_ context.Context, _ string, params, result any) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if query, records := params.(wire.RecordQuery); records {
		n := len(p.samples)
		p.samples = append(p.samples, wire.Sample{Kind: wire.SawText, T: float64(n), Ref: "e1", From: fmt.Sprint(n), To: fmt.Sprint(n + 1)})
		*result.(*wire.Batch) = wire.Batch{Doc: "d", First: query.Have, Samples: append([]wire.Sample{}, p.samples[query.Have:]...)}
	}
	return nil
}

func record(t *testing.T, limits Limits) (*Manager, wire.Timeline, chan wire.Timeline) {
	page, ended := &ticker{}, make(chan wire.Timeline, 1)
	sessions := session.NewRegistry(func(wire.Agent, session.Session) bool { return true })
	sessions.Put(page)
	released := make(chan struct{})
	m := New(Options{
		Store: store.Store{Dir: t.TempDir()}, Sessions: sessions, Limits: limits,
		Hold:  func() func() { return func() { close(released) } },
		Held:  func() map[string]bool { return map[string]bool{} },
		Ended: func(_ string, t wire.Timeline) { ended <- t },
	})
	started, err := m.Record(t.Context(), "profile", page)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { <-released })
	return m, started, ended
}

func TestAtItsLimitARecordingStopsSaysSoAndKeepsEachSampleOnce(t *testing.T) {
	m, started, ended := record(t, Limits{Time: time.Hour, Samples: 500})
	person, query := wire.Agent{ID: "profile"}, wire.TimelineQuery{ID: started.ID}
	var reading sync.WaitGroup
	for range 20 {
		reading.Go(func() { _, _ = m.Read(t.Context(), person, query) })
	}
	reading.Wait()
	<-ended
	kept, err := m.Stop(t.Context(), person, query)
	if err != nil || !strings.Contains(kept.Ended, "limit of samples") || kept.Running {
		t.Fatalf("got %+v, %v", kept, err)
	}
	if e := kept.Events[0]; len(kept.Events) != 1 || e.Detail != `"0" → "500"` || e.Repeats != 499 {
		t.Errorf("got %+v", kept.Events)
	}
}

func TestThePersonsRecordingIsOnlyForTheAgentThatGetsTheNote(t *testing.T) {
	m, started, ended := record(t, Limits{Time: 20 * time.Millisecond, Samples: 1 << 30})
	if reason := (<-ended).Ended; !strings.Contains(reason, "limit of 20ms") {
		t.Errorf("it ended with %q", reason)
	}
	agent := wire.Agent{ID: "a", Project: "/app"}
	if _, err := m.Read(t.Context(), agent, wire.TimelineQuery{ID: started.ID}); err == nil {
		t.Error("an agent read it without a note")
	}
	if m.ForNote(t.Context(), "another profile", started.ID) != nil {
		t.Error("another profile's note took it")
	}
	m.Grant(agent.ID, wire.Note{Timeline: m.ForNote(t.Context(), "profile", started.ID)})
	if got, err := m.Read(t.Context(), agent, wire.TimelineQuery{}); err != nil || got.ID != started.ID {
		t.Errorf("got %q, %v", got.ID, err)
	}
}

func TestAProfileGivesTheFunctionsThatTookATasksTime(t *testing.T) {
	node := func(id, parent int, name string) profileNode {
		return profileNode{ID: id, Parent: parent, CallFrame: callFrame{FunctionName: name, URL: "app.js", LineNumber: id}}
	}
	p := profile{start: time.Unix(100, 0), cpuProfile: cpuProfile{
		Nodes:      []profileNode{node(1, 0, "onClick"), node(2, 1, "sort"), node(3, 1, "log"), node(4, 0, "earlier")},
		Samples:    []int{4, 4, 4, 4, 2, 2, 2, 3},
		TimeDeltas: []int64{1e5, 1e5, 1e5, 1e5, 1e5, 1e5, 1e5, 1e5},
	}}
	calls := p.stack(p.start.Add(450*time.Millisecond), 400*time.Millisecond)
	if len(calls) != 2 || calls[0].Function != "sort" || calls[0].Line != 3 || calls[1].Function != "onClick" {
		t.Errorf("got %+v", calls)
	}
}

func TestAProfileIsTimedByTheBrowsersClockIfThatIsKnown(t *testing.T) {
	guessed := profile{cpuProfile{StartTime: 40e6}, time.Unix(1000, 0)}
	for boot, want := range map[time.Time]int64{time.Unix(961, 0): 1001, time.Unix(300, 0): 1000, {}: 1000} {
		if got := guessed.timedFrom(boot).start.Unix(); got != want {
			t.Errorf("a clock that began at %v gave %d", boot, got)
		}
	}
}

// profiled is a page that takes its time over turning its profiler off.
type profiled struct {
	session.Web
	disabling func()
	on        atomic.Bool
}

func (p *profiled) Info() wire.Session    { return wire.Session{ID: "s1", Kind: wire.Isolated} }
func (p *profiled) DevTools() wire.Caller { return p }

func (p *profiled) Call(_ context.Context, method string, _, _ any) error {
	if method == "Profiler.disable" {
		p.disabling()
	}
	p.on.Store(method == "Profiler.start")
	return nil
}

func TestARecordingThatBeginsAsAnotherEndsIsProfiled(t *testing.T) {
	var ps profilers
	var next sync.WaitGroup
	page := &profiled{}
	page.disabling = func() {
		page.on.Store(false)
		next.Go(func() { ps.use(t.Context(), page) })
		// Until the next one either waits its turn, or has gone ahead.
		for _, users := ps.of("s1", 0); users < 2 && !page.on.Load(); _, users = ps.of("s1", 0) {
			runtime.Gosched()
		}
	}
	ps.use(t.Context(), page)()
	if next.Wait(); !page.on.Load() {
		t.Error("the profiler is off")
	}
}

func TestAFinishedRecordingIsNotKeptInMemory(t *testing.T) {
	m, started, _ := record(t, Limits{Time: time.Hour, Samples: 1 << 30})
	r := m.running("profile", "", byPerson)
	if _, err := m.Stop(t.Context(), wire.Agent{ID: "profile"}, wire.TimelineQuery{ID: started.ID}); err != nil {
		t.Fatal(err)
	}
	if r.expiry.Stop() {
		t.Error("its timer still held it")
	}
}
