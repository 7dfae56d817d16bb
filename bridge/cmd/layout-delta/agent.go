package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"

	"layoutdelta/bridge/client"
	"layoutdelta/bridge/config"
	"layoutdelta/bridge/wire"
	"layoutdelta/mcp"
)

// server's link outlives an interrupt, so that a call which is cut short can give its note back.
func (env *environment) server(ctx context.Context, agent wire.Agent, groups []string) (*mcp.Server, error) {
	return mcp.NewServer(client.New(context.WithoutCancel(ctx), env.hub(), agent), mcp.Options{
		Build: env.build, Groups: groups, WaitSeconds: env.WaitSeconds,
		Window: env.window, Project: env.agentIn, WebAddress: config.WebAddress,
	})
}

type mcpCommand struct {
	Tools []string `help:"Offer only these groups of tools." placeholder:"GROUP"`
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
	Tool      string `arg:"" help:"The tool's name."`
	Arguments string `arg:"" optional:"" name:"json" help:"Its arguments, as a JSON object."`
	Agent     string `help:"Tells this agent apart from others in the project." placeholder:"NAME"`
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
