package main

import (
	"context"
	"os"

	"layoutdelta/android/adb"
	"layoutdelta/android/device"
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
