// Command layout-delta is the MCP server, the hub and the browser's native host, by its arguments.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"
	"golang.org/x/term"

	"layoutdelta/bridge/setup"
)

type commands struct {
	Home       string           `help:"Folder for all state (LD_HOME)." placeholder:"DIR"`
	Config     string           `help:"Settings file (LD_CONFIG)." placeholder:"FILE"`
	ProjectDir string           `help:"The project's folder (LD_PROJECT_DIR)." placeholder:"DIR"`
	Port       string           `help:"Loopback port of the demo (LD_SERVER_PORT)." placeholder:"N"`
	Version    kong.VersionFlag `help:"Print the version."`

	MCP    mcpCommand    `cmd:"" name:"mcp" default:"withargs" help:"Run the MCP server on standard input and output. This is the default."`
	Setup  setupCommand  `cmd:"" help:"Unpack the extension and connect your browsers."`
	Window windowCommand `cmd:"" help:"Open a page with the extension: the address given, else the project's, else the demo."`
	Call   callCommand   `cmd:"" help:"Run an MCP tool from the shell."`
	Status statusCommand `cmd:"" help:"Show who is connected and what is queued."`
	Doctor doctorCommand `cmd:"" help:"Try each link, and name the mend."`
	Pair   pairCommand   `cmd:"" help:"Show the code that connects a browser which cannot start a native host."`
	Token  tokenCommand  `cmd:"" help:"Print the token for MCP over HTTP."`
	Wake   wakeCommand   `cmd:"" hidden:""`
	Serve  serveCommand  `cmd:"" help:"Run the hub in the foreground."`
	Stop   stopCommand   `cmd:"" help:"Stop the hub."`
}

// exitStatus ends a command that has already said all that it has to.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

const errReported = exitStatus(1)

func main() {
	err := run(os.Args[1:])
	if status, ok := errors.AsType[exitStatus](err); ok {
		os.Exit(int(status))
	} else if err != nil {
		fmt.Fprintln(os.Stderr, "layout-delta:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	// Chromium passes the extension's origin and flags of its own; Firefox, a path and the add-on's id.
	if (len(args) > 0 && strings.HasPrefix(args[0], "chrome-extension://")) || (len(args) == 2 && args[1] == setup.AddOnID) {
		return runNativeHost()
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if len(args) == 0 && term.IsTerminal(int(os.Stdin.Fd())) {
		args = []string{"--help"}
	}
	var cli commands
	parser, err := kong.New(&cli, kong.Name("layout-delta"), kong.Vars{"version": version},
		kong.Description("Point at your UI, and your coding agent gets the element, its source and the measured move."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}), kong.BindTo(ctx, (*context.Context)(nil)))
	if err != nil {
		return err
	}
	command, err := parser.Parse(args)
	if err != nil {
		return fmt.Errorf("%w; see layout-delta --help", err)
	}
	env, err := newEnvironment(cli, !cli.Serve.Detached)
	if err != nil {
		return err
	}
	return command.Run(env)
}
