package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"time"

	"layoutdelta/bridge/doctor"
	"layoutdelta/bridge/setup"
	"layoutdelta/bridge/wire"
)

// browserReturn is how long a browser may need to find a hub that the doctor has just started.
const browserReturn = 1500 * time.Millisecond

type doctorCommand struct {
	Report bool
}

func (c doctorCommand) Run(ctx context.Context, env *environment) error {
	if c.Report {
		return env.report(ctx)
	}
	failure := doctor.Run(ctx, os.Stdout, append([]doctor.Check{
		{Name: "binary", Try: env.checkBinary},
		{Name: "manifest", Try: env.checkManifests},
		{Name: "hub", Try: env.checkHub},
		{Name: "extension", Try: env.checkExtension},
		{Name: "agent", Try: env.checkAgent},
		{Name: "project", Try: func(ctx context.Context) (string, error) { return doctor.Project(ctx, env.agent()) }},
	}, env.androidChecks()...))
	if failure == nil {
		return nil
	} else if failure.Fix != "" {
		fmt.Printf("\nNext: %s.\n", failure.Fix)
	}
	return errReported
}

// checkBinary runs the program that each client was told to run.
func (env *environment) checkBinary(ctx context.Context) (string, error) {
	done, err := setup.Record(env.Home).Load()
	if err != nil {
		return "", err
	}
	for _, r := range done.Clients {
		out, err := exec.CommandContext(ctx, r.Command[0], "--version").Output()
		if err != nil || !slices.Contains(strings.Fields(string(out)), env.build.Version) {
			return "", wire.Fail(wire.BadSettings, "run `layout-delta setup --client "+r.Client+"`", "%s runs %s, which is missing or is not version %s", r.Client, r.Command[0], env.build.Version)
		}
	}
	return env.build.Version + " at " + env.binary, nil
}

func (env *environment) checkManifests(ctx context.Context) (string, error) {
	done, err := setup.Record(env.Home).Load()
	if err != nil {
		return "", err
	}
	if len(done.Hosts) == 0 {
		if status, err := env.status(ctx); err == nil && status.Browsers > 0 {
			return "none is needed by the browser that is connected", nil
		}
		return "", wire.Fail(wire.HostMissing, "run `layout-delta setup`", "the native host is registered with no browser")
	}
	for _, place := range done.Hosts {
		launcher, err := setup.LauncherAt(place)
		if err != nil {
			return "", wire.Fail(wire.HostMissing, "run `layout-delta setup` again", "the host's manifest cannot be read: %v", err)
		}
		if err := doctor.Host(ctx, launcher, setup.ExtensionOrigin); err != nil {
			return "", err
		}
	}
	return fmt.Sprintf("%d registered, and the host reaches the hub", len(done.Hosts)), nil
}

func (env *environment) checkHub(ctx context.Context) (string, error) {
	status, err := askHub(ctx, env, wire.HubStatus, wire.None{})
	if err != nil {
		return "", err
	} else if status.Warning != nil {
		return "", status.Warning
	}
	return fmt.Sprintf("%s, pid %d, demo at %s", status.Build.Version, status.PID, status.Demo), nil
}

func (env *environment) checkExtension(ctx context.Context) (string, error) {
	for deadline := time.Now().Add(browserReturn); ; time.Sleep(100 * time.Millisecond) {
		checkup, err := askHub(ctx, env, wire.CheckBrowsers, wire.None{})
		switch {
		case err != nil:
			return "", err
		case checkup.Silent > 0:
			return "", wire.Fail(wire.PageBusy, "reload it at chrome://extensions", "an extension is connected, but does not answer")
		case len(checkup.Versions) > 0:
			return "answers: " + strings.Join(checkup.Versions, "; "), nil
		case time.Now().After(deadline):
			return "", wire.Fail(wire.NoBrowser, "start your browser and load the extension as `layout-delta setup` says; "+
				"in Snap, Flatpak, WSL or over SSH, run `layout-delta pair`", "no browser is connected")
		}
	}
}

func (env *environment) checkAgent(ctx context.Context) (string, error) {
	status, err := askHub(ctx, env, wire.HubStatus, wire.None{})
	if err != nil {
		return "", err
	}
	if err := doctor.Server(ctx, []string{env.binary, "mcp", "--home", env.Home}); err != nil {
		return "", err
	}
	var agents []string
	for _, p := range status.Agents {
		if p.Activity != wire.Away {
			agents = append(agents, fmt.Sprintf("%s (%s)", p.Agent.Name, p.Activity))
		}
	}
	if len(agents) == 0 {
		return "", wire.Fail(wire.NoSession, "run `layout-delta setup --client NAME`, then restart that client", "the MCP server works, but no client has started it")
	}
	return strings.Join(slices.Compact(agents), ", "), nil
}

func (env *environment) report(ctx context.Context) error {
	done, err := setup.Record(env.Home).Load()
	if err != nil {
		return err
	}
	fmt.Printf("layout-delta %s, protocol %d, %s, %s/%s\n", env.build.Version, env.build.Protocol, runtime.Version(), runtime.GOOS, runtime.GOARCH)
	fmt.Printf("Native hosts registered: %d\n", len(done.Hosts))
	for _, r := range done.Clients {
		fmt.Println("Client set up:", r.Client)
	}
	checkup, err := askHub(ctx, env, wire.CheckBrowsers, wire.None{})
	if err != nil {
		fmt.Printf("Hub: %s\n%s\n", wire.AsError(err).Code, doctor.LoadCounts(env.Home))
		return nil
	}
	for _, version := range checkup.Versions {
		fmt.Println("Extension:", version)
	}
	fmt.Println(checkup.Counts)
	return nil
}
