package device

import (
	"bytes"
	"context"
	"encoding/base64"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	_ "image/png" // screencap's format

	"layoutdelta/bridge/session"
	"layoutdelta/bridge/wire"
)

const maxPixels = 32 << 20

// Screenshot pictures a node, or the whole screen.
func (d *Device) Screenshot(ctx context.Context, selector string) (wire.Image, error) {
	seen, err := d.look(ctx, wanted{app: session.App(ctx), picture: true})
	if err != nil {
		return wire.Image{}, err
	} else if seen.Secure {
		return wire.Image{}, errSecure
	} else if selector == "" {
		return seen.image(seen.Whole())
	}
	n, err := seen.One(selector)
	if err != nil {
		return wire.Image{}, err
	}
	return seen.image(seen.Aim(n))
}

// image is a part of the picture, with secret fields painted over.
func (s *sight) image(box wire.Box) (wire.Image, error) {
	data, secrets := s.picture.data, s.Secrets()
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil || config.Width*config.Height > maxPixels {
		return wire.Image{}, wire.Fail(wire.ScreenUnread, "try again", "the device's picture cannot be read")
	}
	if len(secrets) > 0 || box != s.Whole() {
		// A display that is set to another size than its panel's is pictured at either.
		scale := float64(config.Width) / s.Whole().W
		if data, err = masked(data, scale, box, secrets); err != nil {
			return wire.Image{}, err
		}
		format = "jpeg"
	}
	return wire.Image{MIME: "image/" + format, Base64: base64.StdEncoding.EncodeToString(data), Box: box}, nil
}

func masked(data []byte, scale float64, box wire.Box, secrets []wire.Box) ([]byte, error) {
	pixels := func(b wire.Box) image.Rectangle {
		return image.Rect(int(b.X*scale), int(b.Y*scale), int((b.X+b.W)*scale+0.5), int((b.Y+b.H)*scale+0.5))
	}
	whole, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, wire.Fail(wire.ScreenUnread, "try again", "the device's picture is broken: %v", err)
	}
	part := image.NewRGBA(pixels(box).Intersect(whole.Bounds()))
	if part.Rect.Empty() {
		return nil, wire.Fail(wire.Blocked, "scroll to it first", "the node is not in view")
	}
	draw.Draw(part, part.Rect, whole, part.Rect.Min, draw.Src)
	for _, secret := range secrets {
		draw.Draw(part, pixels(secret), image.NewUniform(color.Gray{Y: 0x88}), image.Point{}, draw.Src)
	}
	var out bytes.Buffer
	err = jpeg.Encode(&out, part, &jpeg.Options{Quality: 90})
	return out.Bytes(), err
}
