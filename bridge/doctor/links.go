package doctor

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"os/exec"
	"strings"

	"layoutdelta/bridge/nativehost"
	"layoutdelta/bridge/project"
	"layoutdelta/bridge/wire"
)

// converse starts a program and talks to it until talk returns.
func converse(ctx context.Context, command []string, talk func(to io.Writer, from *bufio.Reader) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	var complaint strings.Builder
	cmd.Stderr = &complaint
	to, toErr := cmd.StdinPipe()
	from, fromErr := cmd.StdoutPipe()
	if err := errors.Join(toErr, fromErr, cmd.Start()); err != nil {
		return err
	}
	err := talk(to, bufio.NewReader(from))
	_ = to.Close()
	cancel()
	if _ = cmd.Wait(); err != nil && complaint.Len() > 0 {
		return errors.New(strings.TrimSpace(complaint.String()))
	}
	return err
}

// Host starts a native host as a browser would, and has it reach the hub.
func Host(ctx context.Context, launcher, origin string) error {
	err := converse(ctx, []string{launcher, origin}, func(_ io.Writer, from *bufio.Reader) error { return nativehost.AwaitLink(from) })
	if wire.Is(err, wire.Internal) {
		return wire.Fail(wire.HostMissing, "run `layout-delta setup` again", "%s does not work: %v", launcher, err)
	}
	return err
}

// Server starts the MCP server as a client would, and calls a tool that needs the hub.
func Server(ctx context.Context, command []string) error {
	return converse(ctx, command, func(to io.Writer, from *bufio.Reader) error {
		fmt.Fprintln(to, `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"doctor","version":"1"}}}`)
		if _, err := from.ReadBytes('\n'); err != nil {
			return err
		}
		fmt.Fprintln(to, `{"jsonrpc":"2.0","method":"notifications/initialized"}`)
		fmt.Fprintln(to, `{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"status"}}`)
		var answer struct {
			Result struct {
				IsError bool
				Content []struct{ Text string }
			}
		}
		if err := json.NewDecoder(from).Decode(&answer); err != nil {
			return err
		}
		if answer.Result.IsError || len(answer.Result.Content) == 0 {
			return fmt.Errorf("the MCP server answered %v", answer.Result.Content)
		}
		return nil
	})
}

// Project checks that an agent started here would get the notes from its target page.
func Project(ctx context.Context, agent wire.Agent) (string, error) {
	if agent.Project == "" {
		return "", wire.Fail(wire.BadSettings, "run this in your project's folder, or set LD_PROJECT_DIR", "this folder is no project")
	} else if agent.TargetURL == "" {
		return agent.Project, nil
	}
	if err := knock(ctx, agent.TargetURL); err != nil {
		return "", wire.Fail(wire.BadSettings, "start your dev server, or correct targetUrl", "targetUrl does not answer: %v", err)
	}
	if served := project.Served(ctx, agent.TargetURL); served != "" && len(project.Owners(served, []wire.Agent{agent})) == 0 {
		return "", wire.Fail(wire.BadSettings, "start this project's dev server, or correct targetUrl", "%s is served from %s, so its notes go there", agent.TargetURL, served)
	}
	return agent.Project + ", at " + agent.TargetURL, nil
}

// knock only connects: a dev server's certificate may be its own, and its redirects lead elsewhere.
func knock(ctx context.Context, address string) error {
	u, err := url.Parse(address)
	if err != nil {
		return err
	}
	host := u.Hostname()
	if strings.HasSuffix(host, ".localhost") { // which browsers know, and a resolver may not
		host = "localhost"
	}
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", net.JoinHostPort(host, cmp.Or(u.Port(), u.Scheme)))
	if err != nil {
		return err
	}
	return conn.Close()
}
