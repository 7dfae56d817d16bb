package live

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"sync"
	"time"

	"layoutdelta/bridge/session"
	"layoutdelta/bridge/wire"
)

const (
	pollTime = time.Second
	// retryTime is how soon a page that is between two documents is asked again.
	retryTime = 15 * time.Millisecond
	// absentTime is how long a tab may be out of reach, as it is while it passes through another site.
	absentTime = 20 * time.Second
	maxFrames  = 8
)

// read asks one frame for its new samples. Any number of reads may overlap.
func (r *run) read(ctx context.Context, frame int, query wire.RecordQuery) (wire.Batch, error) {
	web, err := r.page()
	if err != nil {
		return wire.Batch{}, err
	}
	query.ID, query.Origin, query.FPS, query.Narrow = r.base.ID, r.base.StartedAt, r.base.FPS, r.purpose == asked
	query.Focus, query.Replay, query.Errors = r.focusIn(r.agent.ID, r.base.Session, frame), r.replay && frame == 0, r.purpose == byPerson
	query.Fresh, query.Ambient = r.loading.Load(), r.purpose == automatic
	r.mu.Lock()
	at, known := r.cursors[frame]
	if known {
		query.Doc, query.Have = at.doc, at.have
	}
	r.mu.Unlock()
	if !known {
		return wire.Batch{Stable: true}, nil
	}
	batch, err := wire.AskRecord.Call(ctx, web.Frame(frame), query)
	if err != nil || batch.Doc == "" {
		return batch, err
	}
	lend, list := r.take(frame, query.Doc, batch)
	if lend && !query.Stop {
		_, _ = wire.AskReplay.Call(ctx, web.Frame(0), wire.None{}) // the rest of a recording stands without its replay
	}
	if list && !query.Stop {
		r.meetFrames(ctx, web)
	}
	return batch, nil
}

// take adds a batch's new samples, and says whether the document needs replay.js, or its frames listed.
func (r *run) take(frame int, askedOf string, batch wire.Batch) (lend, list bool) {
	for i := range batch.Samples {
		redact(&batch.Samples[i])
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	at := r.cursors[frame]
	if at == nil || r.ended != "" || at.doc != batch.Doc && at.doc != askedOf {
		return false, false // overtaken by a newer document's answer
	}
	if at.doc != batch.Doc {
		*at = cursor{batch.Doc, batch.First}
	}
	for _, s := range batch.Samples[min(max(0, at.have-batch.First), len(batch.Samples)):] {
		switch {
		case s.Kind == wire.SawReplay && r.replaySize <= r.Limits.Replay && json.Valid([]byte(s.To)):
			if r.replaySize += len(s.To); r.replaySize <= r.Limits.Replay {
				r.events = append(r.events, json.RawMessage(s.To))
			}
		case s.Kind != wire.SawReplay && (s.Kind != wire.SawPage || frame == 0) && r.size < r.Limits.Samples:
			r.rec.Add(s)
			if r.size++; s.Exam != nil {
				r.size += 4 * len(s.Exam.Layers)
			}
		}
	}
	at.have = max(at.have, batch.First+len(batch.Samples))
	if r.size >= r.Limits.Samples {
		go r.end("it reached its limit of samples")
	} else if r.replaySize > r.Limits.Replay {
		go r.end("its replay reached the limit of its size")
	}
	r.unreplayed = r.unreplayed || batch.Large
	if lend = r.replay && frame == 0 && !batch.Large && r.lent != batch.Doc; lend {
		r.lent = batch.Doc
	}
	if list = frame == 0 && batch.Frames && time.Since(r.listed) > pollTime; list {
		r.listed = time.Now()
	}
	return lend, list
}

// redact masks the credentials of addresses, wherever a sample may hold one.
func redact(s *wire.Sample) {
	texts := []*string{&s.From, &s.To}
	if s.Node != nil {
		texts = append(texts, &s.Node.Text)
	}
	if s.Shift != nil {
		texts = append(texts, &s.Shift.Font)
	}
	if s.Lapse != nil {
		texts = append(texts, &s.Lapse.Tween.From, &s.Lapse.Tween.To)
	}
	if s.Task != nil {
		for i := range s.Task.Entries {
			texts = append(texts, &s.Task.Entries[i].URL, &s.Task.Entries[i].Invoker)
		}
	}
	for _, text := range texts {
		*text = wire.Redact(*text)
	}
}

func (r *run) meetFrames(ctx context.Context, web session.Web) {
	frames, _ := web.Frames(ctx) // they are listed again in a second
	for _, frame := range frames {
		r.mu.Lock()
		fresh := r.cursors[frame.ID] == nil && len(r.cursors) <= maxFrames
		if fresh {
			r.cursors[frame.ID] = &cursor{}
		}
		r.mu.Unlock()
		if fresh {
			_, _ = r.read(ctx, frame.ID, wire.RecordQuery{}) // its pump finds out if it has gone
			go r.pump(frame.ID)
		}
	}
}

// pump reads a frame until the run ends or the frame is gone.
func (r *run) pump(frame int) {
	reached := time.Now()
	for r.life.Err() == nil {
		batch, err := r.read(r.life, frame, wire.RecordQuery{Wait: wire.ForSamples, WaitMs: int(pollTime.Milliseconds())})
		away := time.Since(reached)
		switch {
		case err == nil:
			if reached = time.Now(); batch.Doc != "" {
				continue
			}
		case frame != 0 && !wire.Is(err, wire.PageBusy):
			r.mu.Lock()
			delete(r.cursors, frame)
			r.mu.Unlock()
			return
		case wire.Is(err, wire.PageCrashed), away > absentTime && !wire.Is(err, wire.PageBusy):
			go r.end(wire.AsError(err).Message)
			return
		}
		pause(r.life, max(retryTime, min(away/10, pollTime/4)))
	}
}

func pause(ctx context.Context, d time.Duration) {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}

// readAll reads every frame at once. Only the top one's failure counts.
func (r *run) readAll(ctx context.Context, query wire.RecordQuery) (all wire.Batch, err error) {
	r.mu.Lock()
	frames := slices.Collect(maps.Keys(r.cursors))
	r.mu.Unlock()
	batches := make([]wire.Batch, len(frames))
	var reading sync.WaitGroup
	for i, frame := range frames {
		reading.Go(func() {
			var failure error
			if batches[i], failure = r.read(ctx, frame, query); frame == 0 {
				err = failure
			} else if failure != nil {
				batches[i].Stable = true
			}
		})
	}
	reading.Wait()
	r.takeErrors()
	return wire.Batch{
		Stable:    !slices.ContainsFunc(batches, func(b wire.Batch) bool { return !b.Stable }),
		Unsettled: slices.ContainsFunc(batches, func(b wire.Batch) bool { return b.Unsettled }),
		Examining: slices.ContainsFunc(batches, func(b wire.Batch) bool { return b.Examining }),
	}, err
}

// takeErrors adds what the debugger has heard. The person's recordings have none, and the probe tells.
func (r *run) takeErrors() {
	web, err := r.page()
	if err != nil || r.purpose == byPerson {
		return
	}
	happenings := web.Happenings(r.base.StartedAt)
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, h := range happenings {
		if r.logged[h] || h.Kind != wire.ConsoleError && h.Kind != wire.FailedRequest {
			continue
		}
		r.logged[h] = true
		s := wire.Sample{Kind: wire.SawError, T: float64(h.At - r.base.StartedAt), Name: string(h.Kind), To: h.Text, From: h.URL, Count: h.Line}
		if h.Detail == "uncaught" {
			s.Name = h.Detail
		}
		redact(&s)
		r.rec.Add(s)
	}
}
