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
	Serve  serveCommand  `cmd:"" help:"Run the hub in the foreground."`
	Stop   stopCommand   `cmd:"" help:"Stop the hub."`
}

// errReported ends a command that has already said what went wrong.
var errReported = errors.New("reported")

func main() {
	if err := run(os.Args[1:]); err != nil {
		if !errors.Is(err, errReported) {
			fmt.Fprintln(os.Stderr, "layout-delta:", err)
		}
		os.Exit(1)
	}
}

func run(args []string) error {
	// A browser passes the extension's origin, and flags of its own.
	if len(args) > 0 && strings.HasPrefix(args[0], "chrome-extension://") {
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
