package main

import (
	"fmt"
	"maps"
	"os"
	"strconv"

	"layoutdelta/bridge/browser"
	"layoutdelta/bridge/client"
	"layoutdelta/bridge/config"
	"layoutdelta/bridge/project"
	"layoutdelta/bridge/wire"
)

// Set by the linker: the release, and the time of its commit.
var (
	version = "dev"
	stamp   = "0"
)

// environment is what every role starts from.
type environment struct {
	config.Settings
	sources config.Sources
	build   wire.Build
	binary  string
}

// newEnvironment reads the settings. A process that serves every project, as a started hub and a
// native host do, is not inProject: whatever folder it finds itself in has no say.
func newEnvironment(flags sharedFlags, inProject bool) (*environment, error) {
	dir, err := os.Getwd()
	if err != nil && inProject {
		return nil, err
	}
	return loadEnvironment(config.Sources{
		Env: os.Getenv, Dir: dir, Root: rootOf, Shared: !inProject,
		Flags: map[string]config.Value{
			"LD_HOME":        {Text: flags.home, Source: "--home"},
			"LD_CONFIG":      {Text: flags.config, Source: "--config"},
			"LD_PROJECT_DIR": {Text: flags.projectDir, Source: "--project-dir"},
			"LD_SERVER_PORT": {Text: flags.port, Source: "--port"},
		},
	})
}

func loadEnvironment(sources config.Sources) (env *environment, err error) {
	env = &environment{sources: sources, build: wire.Build{Version: version, Protocol: wire.Protocol}}
	if env.build.Stamp, err = strconv.ParseInt(stamp, 10, 64); err != nil {
		return nil, err
	}
	if env.binary, err = os.Executable(); err != nil {
		return nil, err
	}
	env.Settings, err = config.Load(sources)
	for _, warning := range env.Warnings {
		fmt.Fprintln(os.Stderr, "layout-delta: warning:", warning)
	}
	return env, err
}

func rootOf(dir string) string {
	if root, _ := project.Root(dir); root != "" {
		return root
	}
	return dir
}

// hub says how to reach the hub, and passes on the settings that one started from here needs.
func (env *environment) hub() client.Hub {
	command := []string{env.binary, "serve", "--detached", "--home", env.Home, "--idle-minutes", fmt.Sprint(env.IdleMinutes)}
	if env.Port != 0 {
		command = append(command, "--port", strconv.Itoa(env.Port))
	}
	return client.Hub{Home: env.Home, Build: env.build, Command: command}
}

// agent describes an agent that works in the settings' project.
func (env *environment) agent() wire.Agent {
	root, plain := project.Root(env.ProjectDir)
	return wire.Agent{Project: root, Plain: plain, TargetURL: env.TargetURL, Android: env.androidIfTarget()}
}

// agentIn describes an agent whose tool call names its project.
func (env *environment) agentIn(dir string) (wire.Agent, error) {
	sources := env.sources
	sources.Flags = maps.Clone(sources.Flags)
	sources.Flags["LD_PROJECT_DIR"] = config.Value{Text: dir, Source: "project"}
	other, err := loadEnvironment(sources)
	if err != nil {
		return wire.Agent{}, err
	}
	return other.agent(), nil
}

func (env *environment) window() wire.WindowQuery {
	return wire.WindowQuery{URL: env.TargetURL, Port: env.Port, NoBrowser: env.NoBrowser, Desktop: browser.Desktop(env.Browser)}
}
