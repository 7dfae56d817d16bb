package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
)

type runner interface {
	Run(ctx context.Context, env *environment) error
}

// sharedFlags go with every command.
type sharedFlags struct{ home, config, projectDir, port string }

// commandLine declares every command and flag. Its library calls no method by name, which lets the
// linker drop the 2 MB of methods that nothing calls; every process has the binary resident.
func commandLine() *cobra.Command {
	var (
		shared sharedFlags
		server mcpCommand
		setup  setupCommand
		window windowCommand
		call   callCommand
		status statusCommand
		doctor doctorCommand
		pair   pairCommand
		serve  serveCommand
	)
	// command binds the words of use, after the first, to operands. A word in brackets may be left out.
	command := func(use, help string, does runner, operands ...*string) *cobra.Command {
		return &cobra.Command{
			Use: use, Short: help,
			Args: func(cmd *cobra.Command, args []string) error {
				if words := strings.Fields(use)[1:]; len(args) > len(operands) {
					return misused(cmd, fmt.Errorf("unexpected argument %q", args[len(operands)]))
				} else if len(args) < len(words) && !strings.HasPrefix(words[len(args)], "[") {
					return misused(cmd, fmt.Errorf("%s is missing", words[len(args)]))
				}
				return nil
			},
			RunE: func(cmd *cobra.Command, args []string) error {
				for i, arg := range args {
					*operands[i] = arg
				}
				env, err := newEnvironment(shared, !serve.Detached)
				if err != nil {
					return err
				}
				return does.Run(cmd.Context(), env)
			},
		}
	}
	root := command("layout-delta", "Point at your UI, and your coding agent gets the element, its source and the measured move.", &server)
	root.Version, root.SilenceErrors, root.SilenceUsage, root.CompletionOptions.DisableDefaultCmd = version, true, true, true
	root.SetFlagErrorFunc(misused)
	cobra.EnableCommandSorting = false
	add := func(use, help string, does runner, operands ...*string) *cobra.Command {
		added := command(use, help, does, operands...)
		root.AddCommand(added)
		return added
	}

	flags := root.PersistentFlags()
	flags.StringVar(&shared.home, "home", "", "Keep all state in this `folder` (LD_HOME)")
	flags.StringVar(&shared.config, "config", "", "Read settings from this `file` (LD_CONFIG)")
	flags.StringVar(&shared.projectDir, "project-dir", "", "The project's `folder` (LD_PROJECT_DIR)")
	flags.StringVar(&shared.port, "port", "", "The demo's loopback `port` (LD_SERVER_PORT)")

	for _, cmd := range []*cobra.Command{root, add("mcp", "Run the MCP server on standard input and output (the default)", &server)} {
		cmd.Flags().StringSliceVar(&server.Tools, "tools", nil, "Offer only these `groups` of MCP tools")
	}

	flags = add("setup", "Unpack the extension and connect your browsers", &setup).Flags()
	flags.StringVar(&setup.Profile, "profile", "", "Connect only the browser that runs with this user data `folder`")
	flags.StringSliceVar(&setup.Client, "client", nil, "Add the MCP server to the client of this `name`, such as claude-code, codex or cursor")
	flags.BoolVar(&setup.HTTP, "http", false, "Turn on MCP over HTTP, behind a token")
	flags.BoolVar(&setup.NewToken, "new-token", false, "With --http, replace the token")
	flags.BoolVar(&setup.Remove, "remove", false, "Undo the setup, or with --client or --http only that part; notes stay")

	add("window [URL]", "Open a page with the extension: this one, the project's or the demo", &window, &window.URL)
	add("call TOOL [JSON]", "Run an MCP tool from the shell, with its arguments as a JSON object", &call, &call.Tool, &call.Arguments).
		Flags().StringVar(&call.Agent, "agent", "", "A `name` that tells this agent apart from others in the project")
	add("status", "Show who is connected and what is queued", &status).
		Flags().BoolVar(&status.JSON, "json", false, "Print JSON")
	add("doctor", "Try each link, and name the mend", &doctor).
		Flags().BoolVar(&doctor.Report, "report", false, "Print versions and local counts for a bug report, with no paths or page content")
	add("pair", "Show the code that connects a browser which has no native host", &pair).
		Flags().BoolVar(&pair.Revoke, "revoke", false, "Disconnect every paired browser, for good")
	add("token", "Print the token for MCP over HTTP", tokenCommand{})
	add("wake", "Wake Claude Code when a note comes", wakeCommand{}).Hidden = true

	flags = add("serve", "Run the hub in the foreground", &serve).Flags()
	flags.BoolVar(&serve.Detached, "detached", false, "")
	flags.Float64Var(&serve.IdleMinutes, "idle-minutes", 0, "")
	flags.Lookup("detached").Hidden, flags.Lookup("idle-minutes").Hidden = true, true

	add("stop", "Stop the hub", stopCommand{})
	return root
}

func misused(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
}
