package browser

import (
	"bytes"
	"context"
	"encoding/base64"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"math"
	"slices"

	"layoutdelta/bridge/wire"
)

const (
	quality = 85
	// margin keeps an element's outline and shadow in its picture.
	margin = 8
)

// Screenshot pictures an element, or the viewport, with secret fields and unreadable frames masked.
func (p page) Screenshot(ctx context.Context, selector string) (wire.Image, error) {
	stop, err := p.Watch(ctx, nil)
	if err != nil {
		return wire.Image{}, err
	}
	defer stop()
	frames, err := p.Frames(ctx)
	if err != nil {
		return wire.Image{}, err
	}
	var crop *wire.Box
	if selector != "" {
		if crop, err = p.frameShot(ctx, selector, frames); err != nil {
			return wire.Image{}, err
		}
	}
	// Whatever moves meanwhile is masked in both places.
	before, err := p.secrets(ctx)
	if err != nil {
		return wire.Image{}, err
	}
	shot, err := p.capture(ctx)
	if err != nil {
		return wire.Image{}, err
	}
	after, err := p.secrets(ctx)
	if err != nil {
		return wire.Image{}, err
	}
	view, err := wire.AskView.Call(ctx, p.frame(0), wire.ViewQuery{})
	if err != nil {
		return wire.Image{}, err
	}
	return develop(shot, view.Page, crop, slices.Concat(before, after))
}

// frameShot scrolls to an element, and returns the part of the viewport to keep.
func (p page) frameShot(ctx context.Context, selector string, frames []wire.Frame) (*wire.Box, error) {
	query := wire.AimQuery{Selector: selector, Verb: wire.Scroll}
	at, err := p.aim(ctx, query, frames)
	if err == nil && frameOf(at.Item.Ref) != 0 {
		if err = sleep(ctx, 2*frameTime); err == nil {
			at, err = p.aim(ctx, query, frames)
		}
	}
	box := at.Item.Box
	if err == nil && (box.W == 0 || box.H == 0) {
		err = wire.Fail(wire.Blocked, "call element_inspect to learn why", "%s has no box to picture", at.Item.Ref)
	}
	return new(box.Plus(wire.Delta{Dx: -margin, Dy: -margin, Dw: 2 * margin, Dh: 2 * margin})), err
}

func (p page) secrets(ctx context.Context) (boxes []wire.Box, err error) {
	frames, err := p.Frames(ctx)
	if err != nil {
		return nil, err
	}
	for _, frame := range append(frames, wire.Frame{}) {
		found, err := wire.AskSecrets.Call(ctx, p.frame(frame.ID), wire.None{})
		if err != nil && !wire.Is(err, wire.StaleRef) {
			return nil, err
		}
		boxes = append(boxes, found.Boxes...)
	}
	return boxes, nil
}

// film keeps the page painted until stop is called: one in the background is only while something
// films it. A page that cannot be filmed fails at whatever comes next, with the better reason.
func (p page) film(ctx context.Context) (stop func()) {
	if p.inFront() {
		return func() {}
	}
	count := func(by, at int, method string, params object) {
		p.camera.Lock()
		defer p.camera.Unlock()
		if p.viewers += by; p.viewers == at {
			brief, cancel := context.WithTimeout(context.WithoutCancel(ctx), stuckTime/4)
			defer cancel()
			_ = p.send(brief, method, params)
		}
	}
	count(1, 1, "Page.startScreencast", object{"maxWidth": 16, "maxHeight": 16})
	return func() { count(-1, 0, "Page.stopScreencast", object{}) }
}

func (p page) capture(ctx context.Context) ([]byte, error) {
	defer p.film(ctx)()
	var shot struct{ Data []byte }
	err := p.DevTools().Call(ctx, "Page.captureScreenshot", object{"format": "jpeg", "quality": quality}, &shot)
	return shot.Data, err
}

// develop masks and crops a picture of a page's viewport. Boxes are in the page's unit.
func develop(shot []byte, page wire.Page, crop *wire.Box, masks []wire.Box) (wire.Image, error) {
	result := wire.Image{MIME: "image/jpeg", Box: wire.Box{W: float64(page.Width), H: float64(page.Height)}}
	if crop != nil || len(masks) > 0 {
		whole, err := jpeg.Decode(bytes.NewReader(shot))
		if err != nil {
			return result, err
		}
		density := float64(whole.Bounds().Dx()) / result.Box.W
		pixels := func(b wire.Box) image.Rectangle {
			return image.Rect(int(b.X*density), int(b.Y*density), int(math.Ceil((b.X+b.W)*density)), int(math.Ceil((b.Y+b.H)*density)))
		}
		kept := whole.Bounds()
		if crop != nil {
			if kept = kept.Intersect(pixels(*crop)); kept.Empty() {
				return result, wire.Fail(wire.Blocked, "call element_inspect to learn why", "no scrolling brings the element into view")
			}
			result.Box = wire.Box{X: float64(kept.Min.X) / density, Y: float64(kept.Min.Y) / density, W: float64(kept.Dx()) / density, H: float64(kept.Dy()) / density}
		}
		canvas := image.NewRGBA(kept)
		draw.Draw(canvas, kept, whole, kept.Min, draw.Src)
		for _, mask := range masks {
			draw.Draw(canvas, pixels(mask), image.NewUniform(color.Gray{Y: 0x88}), image.Point{}, draw.Src)
		}
		var out bytes.Buffer
		if err := jpeg.Encode(&out, canvas, &jpeg.Options{Quality: quality}); err != nil {
			return result, err
		}
		shot = out.Bytes()
	}
	result.Base64 = base64.StdEncoding.EncodeToString(shot)
	return result, nil
}
