package main

import (
	"cmp"
	"context"
	"fmt"
	"os"

	"layoutdelta/android/adb"
	"layoutdelta/android/device"
	"layoutdelta/bridge/doctor"
	"layoutdelta/bridge/hub"
	"layoutdelta/bridge/session"
	"layoutdelta/bridge/wire"
)

func androidForHub() hub.Android {
	return hub.Android{
		NewFleet: func(life context.Context, sessions *session.Registry, agents func() []wire.Agent) session.Fleet {
			return device.NewFleet(life, sessions, agents)
		},
		OwnAdb: func() wire.Adb { return adb.Find(os.Environ()) },
	}
}

// android is the device and the app that the settings mean.
func (env *environment) android() *wire.Android {
	return &wire.Android{Adb: adb.Find(os.Environ()), Device: env.Device, Package: env.AndroidPackage}
}

// androidIfTarget is nil unless the settings ask for Android, so that nothing else starts adb.
func (env *environment) androidIfTarget() *wire.Android {
	if env.Target != "android" {
		return nil
	}
	return env.android()
}

// androidChecks has the doctor read the device's screen, if the settings ask for Android.
func (env *environment) androidChecks() []doctor.Check {
	wish := env.androidIfTarget()
	if wish == nil {
		return nil
	}
	return []doctor.Check{{Name: "android", Try: func(ctx context.Context) (string, error) {
		sessions := session.NewRegistry(nil)
		fleet := device.NewFleet(ctx, sessions, func() []wire.Agent { return nil })
		if _, err := fleet.List(ctx, wish.Adb); err != nil {
			return "", err
		}
		id, err := fleet.Choose(*wish)
		chosen, found := sessions.Get(id).(session.Device)
		if !found {
			return "", cmp.Or[error](err, wire.Fail(wire.NoDevice, "connect it again", "the device has gone"))
		}
		seen, err := chosen.Capture(ctx, wire.CaptureQuery{Package: wish.Package})
		text := fmt.Sprintf("%q shows %q, with %d nodes", seen.Page.Title, seen.Page.URL, len(seen.Refs))
		for _, limit := range seen.Limits {
			text += "; " + limit.Message
		}
		return text, err
	}}}
}
