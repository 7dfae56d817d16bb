package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"layoutdelta/bridge/browser"
	"layoutdelta/bridge/config"
	"layoutdelta/bridge/nativehost"
	"layoutdelta/bridge/setup"
	"layoutdelta/bridge/wire"
	"layoutdelta/mcp"
)

func runNativeHost() error {
	env, err := newEnvironment(commands{}, false)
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
	return window, env.host().RegisterProfile(window.Profile)
}

type windowCommand struct {
	URL string `arg:"" optional:"" help:"The page's address."`
}

func (c windowCommand) Run(ctx context.Context, env *environment) (err error) {
	query := env.window()
	if c.URL != "" {
		if query.URL, err = config.WebAddress(c.URL); err != nil {
			return err
		}
	}
	conn, err := env.hub().Start(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	window, err := wire.OpenWindow.Call(ctx, conn, query)
	if err == nil {
		fmt.Println(mcp.WindowText(window))
	}
	return err
}

type setupCommand struct {
	Profile string `help:"Connect only the browser that runs with this user data folder." placeholder:"DIR" type:"path"`
}

func (c setupCommand) Run(env *environment) error {
	extension, err := setup.Unpack(env.Home)
	if err != nil {
		return err
	}
	browsers := []string{"the profile in " + c.Profile}
	if c.Profile != "" {
		err = env.host().RegisterProfile(c.Profile)
	} else {
		browsers, err = env.host().Register()
	}
	if err != nil {
		return err
	}
	if len(browsers) == 0 {
		fmt.Println("No browser was found. Start Chrome, Chromium, Edge, Brave, Vivaldi or Arc once and run this again,\nor use `layout-delta window`, which needs no setup.")
	} else {
		fmt.Printf("Registered the native host with %s.\n", strings.Join(browsers, ", "))
	}
	fmt.Printf(`
Next:
1. Open chrome://extensions, turn on Developer mode, choose "Load unpacked", and pick
     %s
2. Add this command to your agent as a stdio MCP server:
     %s
3. Ask the agent to listen to Layout Delta, then Alt+click an element on your page.
`, extension, env.binary)
	return nil
}
