package session

import (
	"context"

	"layoutdelta/bridge/wire"
)

// Device is a session that the user sees through the device view.
type Device interface {
	Driver
	// Source says where in the project at root a node is written; nil if it cannot tell.
	Source(root string, node wire.Node) *wire.Source
	Capture(ctx context.Context, query wire.CaptureQuery) (wire.Capture, error)
	Override(ctx context.Context, edits wire.Overrides) (wire.None, error)
	Gesture(ctx context.Context, gesture wire.Gesture) (wire.None, error)
	Video(ctx context.Context, query wire.VideoQuery) (wire.Video, error)
}

// Fleet keeps a session in the registry for each device that can be used. It leaves adb alone until
// List is called.
type Fleet interface {
	// List starts adb's server if need be, and follows its devices from then on.
	List(ctx context.Context, adb wire.Adb) (wire.Devices, error)
	// Choose returns the id of the session that a wish means, or says why there is none.
	Choose(wish wire.Android) (string, error)
	// Show says which device views a browser has open, in place of those that it had.
	Show(worker wire.Caller, views []wire.Tab)
}

type appKey struct{}

// InApp makes the calls under ctx fail on a device that shows another app than the package named.
func InApp(ctx context.Context, name string) context.Context {
	return context.WithValue(ctx, appKey{}, name)
}

// App returns the package that InApp named; "" if any will do.
func App(ctx context.Context) string {
	name, _ := ctx.Value(appKey{}).(string)
	return name
}
