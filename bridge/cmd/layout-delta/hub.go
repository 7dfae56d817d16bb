package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"time"

	"layoutdelta/bridge/artifacts"
	"layoutdelta/bridge/demo"
	"layoutdelta/bridge/hub"
	"layoutdelta/bridge/setup"
	"layoutdelta/bridge/wire"
	"layoutdelta/mcp"
)

type serveCommand struct {
	// A client that starts the hub sets these.
	Detached    bool
	IdleMinutes float64
}

func (c serveCommand) Run(ctx context.Context, env *environment) error {
	if !c.Detached {
		c.IdleMinutes = env.IdleMinutes
	}
	err := hub.Run(ctx, hub.Options{
		Home: env.Home, Build: env.build, Port: env.Port, Idle: time.Duration(c.IdleMinutes * float64(time.Minute)),
		InboxPath: filepath.Join(env.Home, "inbox.db"), Pictures: artifacts.Pictures{Dir: filepath.Join(env.Home, "pictures")},
		Demo: demo.Handler(), Render: mcp.Markdown, PrepareWindow: env.prepareWindow, Script: setup.Script,
		MCP: mcp.HTTP(ctx, env.httpAgent),
		Starting: func() {
			if err := setup.Refresh(env.Home); err != nil {
				log.Printf("the extension was not updated: %v", err)
			}
		},
		Android: androidForHub(),
		Ready: func(status wire.Status) {
			if !c.Detached {
				fmt.Println(mcp.StatusText(status))
			}
		},
	})
	if c.Detached && errors.Is(err, hub.ErrRunning) {
		return nil
	} else if c.Detached && err != nil {
		_ = json.NewEncoder(os.Stdout).Encode(wire.AsError(err))
		return errReported // its starter keeps trying, which must not fill the log
	}
	return err
}

type stopCommand struct{}

func (stopCommand) Run(ctx context.Context, env *environment) error {
	stopped, err := env.hub().Stop(ctx)
	if stopped {
		fmt.Println("The hub has stopped. The next tool call or note starts it again.")
	} else if err == nil {
		fmt.Println("The hub is not running.")
	}
	return err
}

// status asks a hub that is running, and starts none.
func (env *environment) status(ctx context.Context) (wire.Status, error) {
	conn, err := env.hub().Once(ctx)
	if err != nil {
		return wire.Status{}, err
	}
	defer conn.Close()
	return wire.HubStatus.Call(ctx, conn, wire.None{})
}

type statusCommand struct {
	JSON bool
}

func (c statusCommand) Run(ctx context.Context, env *environment) error {
	status, err := env.status(ctx)
	if err != nil {
		return err
	}
	if c.JSON {
		return json.NewEncoder(os.Stdout).Encode(status)
	}
	fmt.Println(mcp.StatusText(status))
	return nil
}
