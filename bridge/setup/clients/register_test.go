package clients

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"layoutdelta/bridge/wire"
)

var server = Server{Binary: `/opt/my "tools"/layout-delta`}

// scratch gives a test a home of its own, and a PATH with no client on it.
func scratch(t *testing.T) string {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("XDG_CONFIG_HOME", "")
	t.Setenv("PATH", home)
	return home
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o755); err != nil {
		t.Fatal(err)
	}
}

func read(path string) string {
	data, _ := os.ReadFile(path)
	return string(data)
}

func add(t *testing.T, c Client, earlier Registration) Registration {
	t.Helper()
	done, err := c.Add(t.Context(), server, earlier)
	if err != nil {
		t.Fatalf("%s: %v", c.Name, err)
	}
	return done
}

func TestEveryClientGetsTheServerOnceAndLosesItAgain(t *testing.T) {
	for _, c := range All(scratch(t)) {
		if !strings.Contains(c.Snippet(server), serverName) {
			t.Errorf("%s has the snippet %q", c.Name, c.Snippet(server))
		}
		if c.IsPasted() {
			continue
		}
		done := add(t, c, add(t, c, Registration{}))
		if got := read(done.Path); got != c.Snippet(server) || !c.Found() && !c.local {
			t.Errorf("%s: %s", c.Name, got)
		}
		if err := c.Remove(t.Context(), done); err != nil {
			t.Error(err)
		}
		if left, _ := filepath.Glob(done.Path + "*"); len(left) > 0 {
			t.Errorf("%s left %v", c.Name, left)
		}
	}
}

func TestAFileKeepsItsCommentsItsEntriesAndItsForm(t *testing.T) {
	const commented = "// mine\n{\n\t\"theme\": \"dark\", // why\n\t\"mcpServers\": {\n\t\t/* first */ \"other\": {\"command\": \"x\"},\n\t},\n}\n"
	for name, test := range map[string]struct{ client, text string }{
		"comments":      {"gemini", commented},
		"windows":       {"gemini", "\ufeff" + strings.ReplaceAll(commented, "\n", "\r\n")},
		"empty":         {"cursor", ""},
		"only comments": {"zed", "// mine"},
		"null":          {"openclaw", `{"mcp": null}`},
		"toml":          {"codex", "# mine\nmodel = \"x\" # why\n\n[mcp_servers.other]\ncommand = \"x\"\n"},
		"yaml":          {"hermes", "# mine\nmodel: x # why\nmcp_servers:\n  other:\n    command: x\n"},
		"yaml comments": {"hermes", "# mine\n"},
	} {
		c, _ := Named(test.client, scratch(t))
		write(t, c.path(), test.text)
		done := add(t, c, Registration{})
		after := read(c.path())
		for line := range strings.Lines(test.text) {
			if !strings.Contains(after, line) && name != "null" {
				t.Errorf("%s lost %q:\n%s", name, line, after)
			}
		}
		if crlf := strings.Count(after, "\r\n"); (crlf > 0 && crlf != strings.Count(after, "\n")) || read(c.path()+backupSuffix) != test.text {
			t.Errorf("%s: mixed line endings, or no backup:\n%q", name, after)
		}
		if add(t, c, done); read(c.path()) != after {
			t.Errorf("%s changed again", name)
		}
		if err := c.Remove(t.Context(), done); err != nil || read(c.path()) != test.text {
			t.Errorf("%s came back as %q, %v", name, read(c.path()), err)
		}

		// Once the user has changed the file, only our entry may go.
		done = add(t, c, Registration{})
		comment := map[bool]string{true: "// later\n", false: "# later\n"}[strings.Contains(c.path(), ".json")]
		write(t, c.path(), read(c.path())+comment)
		err := c.Remove(t.Context(), done)
		if left := read(c.path()); err != nil || strings.Contains(left, serverName) || !strings.Contains(left, "later") || strings.Contains(test.text, "other") != strings.Contains(left, "other") {
			t.Errorf("%s was left as %q, %v", name, left, err)
		}
	}
}

func TestAnEntryKeepsWhatTheUserAddedToIt(t *testing.T) {
	scratch(t)
	for client, text := range map[string]string{
		"cursor": `{"mcpServers": {"layout-delta": {"command": "old", "env": {"LD_WAIT_SECONDS": "9"}}}}`,
		"codex":  "[mcp_servers.layout-delta]\ncommand = \"old\"\n\n[mcp_servers.layout-delta.env]\nLD_WAIT_SECONDS = \"9\"\n",
	} {
		c, _ := Named(client, "")
		write(t, c.path(), text)
		if after := read(add(t, c, Registration{}).Path); !strings.Contains(after, "LD_WAIT_SECONDS") || strings.Contains(after, "old") {
			t.Errorf("%s: %s", client, after)
		}
	}
}

func TestAFileThatCannotBeReadIsLeftAloneWithTheSnippet(t *testing.T) {
	scratch(t)
	for client, text := range map[string]string{
		"cursor": `{"mcpServers": `, "kiro": `{"mcpServers": []}`, "kimi": "\xff\xfe{\x00}\x00", "hermes": "a: [", "codex": "mcp_servers = { other = { command = \"x\" } }",
	} {
		c, _ := Named(client, "")
		write(t, c.path(), text)
		_, err := c.Add(t.Context(), server, Registration{})
		if !wire.Is(err, wire.BadSettings) || !strings.Contains(err.Error(), c.Snippet(server)) || read(c.path()) != text {
			t.Errorf("%s: %v, and the file is %q", client, err, read(c.path()))
		}
	}
}

func TestServersThatAnAliasBringsInAreNotLost(t *testing.T) {
	const text = "usual: &usual\n  other:\n    command: x\nmcp_servers: *usual\n"
	c, _ := Named("hermes", scratch(t))
	write(t, c.path(), text)
	if _, err := c.Add(t.Context(), server, Registration{}); !wire.Is(err, wire.BadSettings) || read(c.path()) != text {
		t.Errorf("%v, and the file is %q", err, read(c.path()))
	}
}

func TestALinkStaysALinkAndAReadOnlyFileIsLeftAlone(t *testing.T) {
	home := scratch(t)
	c, _ := Named("cursor", home)
	dotfile := filepath.Join(home, "dotfiles", "mcp.json")
	if err := errors.Join(os.Mkdir(filepath.Dir(c.path()), 0o700), os.Symlink(dotfile, c.path())); err != nil {
		t.Fatal(err)
	}
	refused := func(reason string) {
		t.Helper()
		_, err := c.Add(t.Context(), server, Registration{})
		if beside, _ := filepath.Glob(c.path() + "?*"); !wire.Is(err, wire.BadSettings) || !strings.Contains(err.Error(), reason) || len(beside) > 0 {
			t.Errorf("got %v, with %v beside it", err, beside)
		}
	}
	refused("a link to a file that is missing")
	write(t, dotfile, "{}")
	_ = os.Chmod(dotfile, 0o444)
	refused("read-only")
	_ = os.Chmod(dotfile, 0o644)
	add(t, c, Registration{})
	if target, _ := os.Readlink(c.path()); target != dotfile || !strings.Contains(read(dotfile), serverName) {
		t.Errorf("the link leads to %q, and the file is %q", target, read(dotfile))
	}
}

func TestAClientsOwnCommandIsUsedAndTheUserMayUseItToo(t *testing.T) {
	home := scratch(t)
	entry := filepath.Join(home, "entry")
	write(t, filepath.Join(home, "claude"), `#!/bin/sh
case $2 in
get) [ -s "$HOME/entry" ] ;;
add) [ ! -s "$HOME/entry" ] && printf '%s|' "$@" > "$HOME/entry" ;;
remove) [ "$*" = "mcp remove --scope user layout-delta" ] && [ -s "$HOME/entry" ] && : > "$HOME/entry" ;;
esac
`)
	c, _ := Named("Claude Code", home)
	holds := func(when, want string, err error) {
		t.Helper()
		if err != nil || read(entry) != want {
			t.Fatalf("%s: got %q, %v", when, read(entry), err)
		}
	}
	ours := "mcp|add|--transport|stdio|--scope|user|layout-delta|--|" + server.Binary + "|mcp|"
	done := add(t, c, Registration{})
	holds("added", ours, nil)
	write(t, entry, "changed by the user")
	add(t, c, done)
	holds("added again", "changed by the user", nil)
	holds("removed", "", c.Remove(t.Context(), done))
	holds("removed by the user first", "", c.Remove(t.Context(), done))
	add(t, c, done)
	holds("added after the user removed it", ours, nil)
}

func TestAMovedConfigFolderIsFollowed(t *testing.T) {
	moved := filepath.Join(scratch(t), "dotfiles")
	t.Setenv("XDG_CONFIG_HOME", moved)
	for _, name := range []string{"opencode", "kilo"} {
		if c, err := Named(name, ""); err != nil || filepath.Dir(c.path()) != filepath.Join(moved, name) {
			t.Errorf("%s: got %v, %v", name, c.paths, err)
		}
	}
}
