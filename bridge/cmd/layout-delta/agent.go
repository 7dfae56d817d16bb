package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"layoutdelta/bridge/client"
	"layoutdelta/bridge/config"
	"layoutdelta/bridge/wire"
	"layoutdelta/mcp"
)

// lingering is how long an agent's link outlives it, so that a call cut short can give its note back.
const lingering = time.Second

func (env *environment) server(ctx context.Context, agent wire.Agent, groups []string) (*mcp.Server, error) {
	life, end := context.WithCancel(context.WithoutCancel(ctx))
	context.AfterFunc(ctx, func() { time.AfterFunc(lingering, end) })
	return mcp.NewServer(client.New(life, env.hub(), agent), mcp.Options{
		Build: env.build, Groups: groups, WaitSeconds: env.WaitSeconds,
		Window: env.window, Project: env.agentIn, WebAddress: config.WebAddress, Android: env.android,
	})
}

// httpAgent runs inside the hub, whose folder says nothing of a client's project.
func (env *environment) httpAgent(ctx context.Context, stateless bool) (*mcp.Server, error) {
	inHub := *env
	inHub.sources.Shared, inHub.sources.Env = false, func(string) string { return "" }
	return inHub.server(ctx, wire.Agent{ID: rand.Text(), Name: "agent", Shell: stateless}, nil)
}

type mcpCommand struct {
	Tools []string
}

func (c mcpCommand) Run(ctx context.Context, env *environment) error {
	agent := env.agent()
	agent.ID, agent.Name = rand.Text(), "agent"
	server, err := env.server(ctx, agent, c.Tools)
	if err != nil {
		return err
	}
	if err := server.Serve(ctx); !errors.Is(err, context.Canceled) {
		return err
	}
	return nil
}

type callCommand struct {
	Tool      string
	Arguments string
	Agent     string
}

func (c callCommand) Run(ctx context.Context, env *environment) error {
	agent := env.agent()
	agent.ID, agent.Name, agent.Shell = fmt.Sprintf("shell %q %s", c.Agent, agent.Project), cmp.Or(c.Agent, "shell"), true
	server, err := env.server(ctx, agent, nil)
	if err != nil {
		return err
	}
	result := server.Call(ctx, c.Tool, json.RawMessage(c.Arguments))
	fmt.Println(result.Text)
	if result.Failed {
		return errReported
	}
	return nil
}
