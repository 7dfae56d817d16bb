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

	"golang.org/x/term"

	"layoutdelta/bridge/setup"
)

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
	root := commandLine()
	root.SetArgs(args)
	return root.ExecuteContext(ctx)
}
