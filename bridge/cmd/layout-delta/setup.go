package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"layoutdelta/bridge/config"
	"layoutdelta/bridge/setup"
	"layoutdelta/bridge/setup/clients"
	"layoutdelta/bridge/wire"
)

type setupCommand struct {
	Profile  string
	Client   []string
	HTTP     bool
	NewToken bool
	Remove   bool
}

func (c setupCommand) Run(ctx context.Context, env *environment) (err error) {
	if c.NewToken && !c.HTTP {
		return wire.Fail(wire.BadInput, "", "--new-token goes with --http")
	}
	var chosen []clients.Client
	for _, name := range c.Client {
		client, err := clients.Named(name, env.ProjectDir)
		if err != nil {
			return err
		}
		chosen = append(chosen, client)
	}
	record := setup.Record(env.Home)
	done, err := record.Load()
	if err != nil {
		return err
	}
	if c.Remove {
		return c.remove(ctx, env, done, chosen)
	}
	// What was done before a failure must be on record too.
	defer func() { err = errors.Join(err, record.Save(done)) }()
	if env.binary, err = setup.Lasting(env.Home, env.binary); err != nil {
		return err
	}
	steps, err := c.connectBrowsers(ctx, env, &done)
	if err != nil {
		return err
	}
	for _, client := range chosen {
		if client.IsPasted() {
			steps = append(steps, fmt.Sprintf("Paste this into the MCP settings of %s:\n\n%s", client.Name, client.Snippet(env.mcpServer())))
		} else if err := addClient(ctx, env, &done, client); err != nil {
			return err
		}
	}
	if c.HTTP {
		if err := openHTTP(ctx, env, c.NewToken); err != nil {
			return err
		}
	} else if len(chosen)+len(done.Clients) == 0 {
		steps = append(steps, clientStep(env))
	}
	fmt.Println("\nNext:")
	for i, step := range append(steps, "Tell your agent to listen to Layout Delta, and Alt+click an element on your page.") {
		fmt.Printf("%d. %s\n", i+1, step)
	}
	return nil
}

// connectBrowsers returns the steps that are left to the user.
func (c setupCommand) connectBrowsers(ctx context.Context, env *environment, done *setup.Done) (steps []string, err error) {
	extension, err := setup.Unpack(env.Home)
	if err != nil {
		return nil, err
	}
	var browsers, places []string
	if c.Profile != "" {
		profile := config.Value{Text: c.Profile, Base: env.sources.Dir}.Path()
		browsers = []string{"the profile in " + profile}
		places, err = env.host().RegisterProfile(profile)
	} else {
		browsers, places, err = env.host().Register()
	}
	if done.AddHosts(places...); err != nil {
		return nil, err
	}
	if len(browsers) == 0 {
		fmt.Println("No browser was found: none has been started by this user yet.")
		return []string{"Start your browser once and run this again, or run `layout-delta window`, which needs no setup."}, nil
	}
	fmt.Printf("Registered the native host with %s.\n", strings.Join(browsers, ", "))
	if !slices.Equal(browsers, []string{setup.Firefox}) {
		steps = append(steps, "Open chrome://extensions, turn on Developer mode, choose \"Load unpacked\" and pick\n     "+extension)
	}
	if slices.Contains(browsers, setup.Firefox) {
		extension, err = setup.UnpackFirefox(env.Home)
		steps = append(steps, "For Firefox, open about:debugging, choose \"Load Temporary Add-on\" and pick\n     "+filepath.Join(extension, "manifest.json"))
	}
	if status, absent := env.status(ctx); absent == nil && status.Browsers > 0 {
		steps = nil
	}
	return steps, err
}

func (env *environment) mcpServer() clients.Server {
	if usual, err := config.UsualHome(); err == nil && usual == env.Home {
		return clients.Server{Binary: env.binary}
	}
	return clients.Server{Binary: env.binary, Home: env.Home}
}

func addClient(ctx context.Context, env *environment, done *setup.Done, client clients.Client) error {
	// A client with settings in each project may be on record more than once.
	same := func(r clients.Registration) bool { return r.Client == client.Name && r.Path == client.Place() }
	var earlier clients.Registration
	if at := slices.IndexFunc(done.Clients, same); at >= 0 {
		earlier = done.Clients[at]
	}
	now, err := client.Add(ctx, env.mcpServer(), earlier)
	if err != nil {
		return err
	}
	done.Clients = append(slices.DeleteFunc(done.Clients, same), now)
	where := "with its own command"
	if now.Path != "" {
		where = "in " + now.Path
	}
	fmt.Printf("Added the server to %s, %s. Restart it if it is running.\n", client.Name, where)
	return nil
}

func clientStep(env *environment) string {
	var found []string
	for _, client := range clients.All(env.ProjectDir) {
		if client.Found() {
			found = append(found, client.Name)
		}
	}
	if len(found) > 0 {
		return "Add the server to your agent with `layout-delta setup --client NAME`. Found here: " + strings.Join(found, ", ") + "."
	}
	server := env.mcpServer()
	return "Run `layout-delta setup --client NAME`, or add this to your agent as a stdio MCP server:\n     " + server.Binary + " " + strings.Join(server.Args(), " ")
}

func (c setupCommand) remove(ctx context.Context, env *environment, done setup.Done, chosen []clients.Client) (err error) {
	if _, missing := os.Stat(env.Home); missing != nil {
		fmt.Println("Nothing is set up.")
		return nil
	}
	for _, client := range chosen {
		if !slices.ContainsFunc(done.Clients, func(r clients.Registration) bool { return r.Client == client.Name }) {
			fmt.Printf("Setup has added nothing to %s.\n", client.Name)
		}
	}
	all := len(chosen) == 0 && !c.HTTP
	done.Clients = slices.DeleteFunc(done.Clients, func(r clients.Registration) bool {
		if !all && !slices.ContainsFunc(chosen, func(one clients.Client) bool { return one.Name == r.Client }) {
			return false
		}
		client, failure := clients.Named(r.Client, env.ProjectDir)
		if failure == nil {
			failure = client.Remove(ctx, r)
		}
		if failure != nil {
			// A client that has been uninstalled must not stand in the way for ever.
			err = errors.Join(err, fmt.Errorf("remove the server from %s yourself: %w", strings.TrimSpace(r.Client+" "+r.Path), failure))
		} else {
			fmt.Printf("Removed the server from %s.\n", r.Client)
		}
		return true
	})
	if all || c.HTTP {
		err = errors.Join(err, shutDoors(ctx, env, all))
	}
	if !all {
		return errors.Join(err, setup.Record(env.Home).Save(done))
	}
	return errors.Join(err, removeHost(ctx, env, done))
}

func removeHost(ctx context.Context, env *environment, done setup.Done) (err error) {
	for _, place := range done.Hosts {
		err = errors.Join(err, setup.Unregister(place))
	}
	_, stopErr := env.hub().Stop(ctx)
	if err = errors.Join(err, stopErr, setup.Remove(env.Home)); err == nil {
		fmt.Printf("Removed the native host and the extension's files. Remove the extension in your browser.\nYour notes are still in %s.\n", env.Home)
	}
	return err
}
