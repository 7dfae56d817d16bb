package device

import (
	"bytes"
	"context"
	"encoding/base64"
	"fmt"
	"time"

	"layoutdelta/bridge/wire"
)

const (
	// idleTime of silence ends a frame: nothing follows the last one while the screen is still.
	idleTime = 25 * time.Millisecond
	pullTime = time.Second
	// viewerTime with no pull ends a recording.
	viewerTime = 3 * time.Second
	backlog    = 240
	maxFrame   = 8 << 20
)

// film is one viewer's recording. err is set before frames closes.
type film struct {
	viewer    string
	frames    chan wire.VideoFrame
	err       error
	stop      func()
	unwatched *time.Timer
}

// Video returns what has been recorded since the last call, waiting a moment if that is nothing.
func (d *Device) Video(ctx context.Context, query wire.VideoQuery) (video wire.Video, err error) {
	f := d.filmFor(query.Viewer)
	for wait := time.After(pullTime); len(video.Frames) == 0 || len(f.frames) > 0; {
		select {
		case frame, open := <-f.frames:
			if !open {
				return video, f.err
			}
			video.Frames = append(video.Frames, frame)
		case <-wait:
			return video, nil
		case <-ctx.Done():
			return video, ctx.Err()
		}
	}
	return video, nil
}

// filmFor starts anew for a new viewer, who can decode nothing before a key frame.
func (d *Device) filmFor(viewer string) *film {
	d.filming.Lock()
	defer d.filming.Unlock()
	if d.film == nil || d.film.viewer != viewer {
		if d.film != nil {
			d.film.stop()
		}
		ctx, stop := context.WithCancel(d.fleet.life)
		f := &film{viewer: viewer, frames: make(chan wire.VideoFrame, backlog), stop: stop, unwatched: time.AfterFunc(viewerTime, stop)}
		go func() {
			defer close(f.frames)
			// Before Android 14 a recording ends after three minutes.
			for f.err == nil {
				f.err = d.record(ctx, f.frames)
			}
		}()
		d.film = f
	}
	d.film.unwatched.Reset(viewerTime)
	return d.film
}

func (d *Device) record(ctx context.Context, frames chan<- wire.VideoFrame) error {
	display, err := d.display(ctx, " --display-id ")
	if err != nil {
		return err
	}
	chunks, ended := make(chan []byte), make(chan error, 1)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		_, err := d.adb.Stream(ctx, d.about.Serial, "exec screenrecord --output-format=h264 --bit-rate 4000000"+display+" -", func(chunk []byte) error {
			select {
			case chunks <- bytes.Clone(chunk):
			case <-ctx.Done():
			}
			return nil
		})
		ended <- err
	}()
	var stream h264
	for sent := false; len(stream.pending) < maxFrame; {
		var idle <-chan time.Time
		if len(stream.pending) > 0 {
			idle = time.After(idleTime)
		}
		var whole []wire.VideoFrame
		select {
		case chunk := <-chunks:
			whole = stream.add(chunk, false)
		case <-idle:
			whole = stream.add(nil, true)
		case err := <-ended:
			if err != nil {
				return wire.Fail(wire.LinkStalled, "ask again as a new viewer", "the recording ended: %v", err)
			} else if !sent {
				return wire.Fail(wire.Unsupported, "", "device %q records no H.264", d.about.Serial)
			}
			return nil
		}
		for _, frame := range whole {
			select {
			case frames <- frame:
				sent = true
			case <-ctx.Done():
			}
		}
	}
	return wire.Fail(wire.Unsupported, "", "device %q records something other than H.264", d.about.Serial)
}

// h264 cuts a stream with start codes into frames.
type h264 struct {
	// pending is the unit that has not been seen to end, and searched how much of it has no other's start.
	pending  []byte
	searched int
	// frame holds the units so far of the next frame. sliced is set once they include a part of its picture.
	frame  []byte
	sliced bool
	codec  string
}

const startCode = "\x00\x00\x01"

// add returns the frames that a chunk completes. With flush, what is pending is taken to be whole.
func (h *h264) add(chunk []byte, flush bool) (frames []wire.VideoFrame) {
	finish := func() {
		if h.sliced {
			frames = append(frames, wire.VideoFrame{Base64: base64.StdEncoding.EncodeToString(h.frame), Codec: h.codec})
			h.frame, h.sliced, h.codec = nil, false, ""
		}
	}
	take := func(unit []byte) {
		_, body, _ := bytes.Cut(bytes.TrimRight(unit, "\x00"), []byte(startCode))
		if len(body) < 2 {
			return // a warning, or a start code's leading zero
		}
		kind := body[0] & 0x1f
		isSlice := kind == 1 || kind == 5
		// A picture's first slice starts at macroblock 0, which is written as one set bit.
		if !isSlice || body[1]&0x80 != 0 {
			finish()
		}
		if kind == 7 && len(body) > 3 {
			h.codec = fmt.Sprintf("avc1.%x", body[1:4])
		}
		h.frame, h.sliced = append(append(h.frame, "\x00"+startCode...), body...), h.sliced || isSlice
	}
	for h.pending = append(h.pending, chunk...); ; {
		from := min(max(h.searched, 1), len(h.pending))
		next := bytes.Index(h.pending[from:], []byte(startCode))
		if next < 0 {
			break
		}
		take(h.pending[:from+next])
		h.pending, h.searched = h.pending[from+next:], 0
	}
	if h.searched = len(h.pending) - len(startCode); flush {
		take(h.pending)
		h.pending, h.searched = nil, 0
		finish()
	}
	return frames
}
