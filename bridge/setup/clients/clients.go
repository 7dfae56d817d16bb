// Package clients adds the MCP server to the settings of coding agents, and takes it out again.
package clients

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"layoutdelta/bridge/wire"
)

const serverName = "layout-delta"

// Server is what a client must start. Home is set only if it is not the usual one.
type Server struct{ Binary, Home string }

// Args are the server's arguments. Clients pass on little of the environment, so LD_HOME is one.
func (s Server) Args() []string {
	if s.Home == "" {
		return []string{"mcp"}
	}
	return []string{"mcp", "--home", s.Home}
}

// Client is one coding agent.
type Client struct {
	Name string
	// program, add and remove are the client's own command, which is used when it is installed.
	program     string
	add, remove []string
	// paths may hold its settings. The first whose folder exists is used, else the first.
	paths []string
	// local marks settings that belong to a project, whose absence says nothing of the client.
	local bool
	// under is the key that holds the servers, and entry what one looks like.
	under []string
	entry func(Server) map[string]any
}

func plain(s Server) map[string]any { return map[string]any{"command": s.Binary, "args": s.Args()} }

func typed(s Server) map[string]any {
	return map[string]any{"type": "stdio", "command": s.Binary, "args": s.Args()}
}

func listed(s Server) map[string]any {
	return map[string]any{"type": "local", "command": append([]string{s.Binary}, s.Args()...)}
}

// All lists the clients, with their paths on this machine and in the project.
func All(project string) []Client {
	home, _ := os.UserHomeDir()
	apps, _ := os.UserConfigDir()
	at := func(base string, paths ...string) []string {
		for i, path := range paths {
			paths[i] = filepath.Join(base, path)
		}
		return paths
	}
	desktop, zed := at(apps, "Claude/claude_desktop_config.json"), at(home, ".config/zed/settings.json")
	xdg := cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config"))
	switch runtime.GOOS {
	case "linux":
		zed = at(xdg, "zed/settings.json")
	case "windows":
		packaged, _ := filepath.Glob(filepath.Join(os.Getenv("LOCALAPPDATA"), `Packages\Claude_*\LocalCache\Roaming\Claude`))
		for _, dir := range packaged {
			desktop = slices.Concat(at(dir, "claude_desktop_config.json"), desktop)
		}
		zed = slices.Concat(at(apps, "Zed/settings.json"), zed)
	}
	usual := []string{"mcpServers"}
	return []Client{
		{
			Name: "claude-code", program: "claude", paths: at(project, ".mcp.json"), local: true, under: usual, entry: plain,
			add: []string{"mcp", "add", "--transport", "stdio", "--scope", "user", serverName, "--"}, remove: []string{"mcp", "remove", "--scope", "user", serverName},
		},
		{Name: "claude-desktop", paths: desktop, under: usual, entry: plain},
		{
			Name: "codex", program: "codex", paths: at(home, ".codex/config.toml"), under: []string{"mcp_servers"}, entry: plain,
			add: []string{"mcp", "add", serverName, "--"}, remove: []string{"mcp", "remove", serverName},
		},
		{Name: "cursor", paths: at(home, ".cursor/mcp.json"), under: usual, entry: plain},
		{Name: "vscode", paths: at(apps, "Code/User/mcp.json"), under: []string{"servers"}, entry: typed},
		{Name: "gemini", paths: at(home, ".gemini/settings.json"), under: usual, entry: plain},
		{Name: "antigravity", paths: at(home, ".gemini/config/mcp_config.json"), under: usual, entry: plain},
		{Name: "windsurf", paths: at(home, ".config/devin/mcp_config.json", ".codeium/windsurf/mcp_config.json"), under: usual, entry: plain},
		{Name: "zed", paths: zed, under: []string{"context_servers"}, entry: plain},
		{Name: "opencode", paths: at(xdg, "opencode/opencode.json"), under: []string{"mcp"}, entry: listed},
		{Name: "kilo", paths: at(xdg, "kilo/kilo.jsonc"), under: []string{"mcp"}, entry: listed},
		{Name: "kiro", paths: at(home, ".kiro/settings/mcp.json"), under: usual, entry: plain},
		{Name: "kimi", paths: at(home, ".kimi-code/mcp.json"), under: usual, entry: plain},
		{Name: "roo", paths: at(project, ".roo/mcp.json"), under: usual, entry: plain},
		{Name: "openclaw", paths: at(home, ".openclaw/openclaw.json"), under: []string{"mcp", "servers"}, entry: plain},
		{Name: "zcode", paths: at(home, ".zcode/cli/config.json"), under: []string{"mcp", "servers"}, entry: plain},
		{Name: "hermes", paths: at(home, ".hermes/config.yaml"), under: []string{"mcp_servers"}, entry: plain},
		{Name: "trae", under: usual, entry: plain},
		{Name: "continue", under: usual, entry: plain},
	}
}

// Named returns one of All.
func Named(name, project string) (Client, error) {
	var names []string
	for _, c := range All(project) {
		if names = append(names, c.Name); strings.EqualFold(c.Name, strings.ReplaceAll(name, " ", "-")) {
			return c, nil
		}
	}
	return Client{}, wire.Fail(wire.BadInput, "use one of "+strings.Join(names, ", "), "%q is not a client that setup knows", name)
}

// Found reports whether the client seems to be installed.
func (c Client) Found() bool {
	return c.hasProgram() || (!c.local && slices.ContainsFunc(c.paths, folderExists))
}

func (c Client) hasProgram() bool {
	_, err := exec.LookPath(c.program)
	return err == nil
}

func folderExists(path string) bool {
	_, err := os.Stat(filepath.Dir(path))
	return err == nil
}

func (c Client) path() string { return c.paths[max(0, slices.IndexFunc(c.paths, folderExists))] }
