package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"layoutdelta/bridge/browser"
	"layoutdelta/bridge/config"
	"layoutdelta/bridge/nativehost"
	"layoutdelta/bridge/setup"
	"layoutdelta/bridge/wire"
	"layoutdelta/mcp"
)

func runNativeHost() error {
	env, err := newEnvironment(sharedFlags{}, false)
	if err != nil {
		return err
	}
	return nativehost.Run(context.Background(), env.hub(), os.Stdin, os.Stdout)
}

func (env *environment) host() setup.Host { return setup.Host{Home: env.Home, Binary: env.binary} }

func (env *environment) prepareWindow() (window browser.Window, err error) {
	window.Profile = filepath.Join(env.Home, "browser")
	if window.Extension, err = setup.Unpack(env.Home); err != nil {
		return window, err
	}
	_, err = env.host().RegisterProfile(window.Profile)
	return window, err
}

type windowCommand struct {
	URL string
}

func (c windowCommand) Run(ctx context.Context, env *environment) (err error) {
	query := env.window()
	if view, _ := mcp.DeviceView(c.URL, env.androidIfTarget(), env.android); view != "" {
		query.URL = view
	} else if c.URL != "" {
		if query.URL, err = config.WebAddress(c.URL); err != nil {
			return err
		}
	}
	window, err := askHub(ctx, env, wire.OpenWindow, query)
	if err == nil {
		fmt.Println(mcp.WindowText(window))
	}
	return err
}
