package clients

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"layoutdelta/bridge/files"
	"layoutdelta/bridge/wire"
)

const (
	byteOrderMark = "\ufeff"
	backupSuffix  = ".before-layout-delta"
)

// Registration is what Add did, which is all that Remove needs.
type Registration struct {
	Client string `json:"client"`
	// Path is empty if the client's own command was used.
	Path    string   `json:"path,omitempty"`
	Command []string `json:"command"`
	// Created is set if there was no file before.
	Created bool `json:"created,omitempty"`
}

// format edits one kind of settings file, in UTF-8 with plain newlines. It sets the entry under the
// keys, or removes it if entry is nil, and returns text itself if there is nothing to change.
type format func(text string, under []string, entry map[string]any) (string, error)

func formatOf(path string) format {
	return map[string]format{".toml": editTOML, ".yaml": editYAML, ".json": editJSON, ".jsonc": editJSON, "": editJSON}[filepath.Ext(path)]
}

// Snippet is what the user would paste into the client's settings.
func (c Client) Snippet(server Server) string {
	text, _ := formatOf(strings.Join(c.paths[:min(1, len(c.paths))], ""))("", c.under, c.entry(server))
	return text
}

// IsPasted reports whether the client keeps its settings where only the user can put the server.
func (c Client) IsPasted() bool { return len(c.paths) == 0 }

// Place is the file that Add edits; "" if it uses the client's own command.
func (c Client) Place() string {
	if c.hasProgram() {
		return ""
	}
	return c.path()
}

// Add registers the server. earlier is what an earlier Add returned for the same Place, if anything.
func (c Client) Add(ctx context.Context, server Server, earlier Registration) (Registration, error) {
	done := Registration{Client: c.Name, Path: c.Place(), Command: append([]string{server.Binary}, server.Args()...)}
	if done.Path == "" {
		if slices.Equal(earlier.Command, done.Command) && !c.lacksServer(ctx) {
			return done, nil
		}
		// The commands refuse a name that is taken, and it is no matter if it was not.
		_ = c.run(ctx, c.remove)
		return done, c.run(ctx, slices.Concat(c.add, done.Command))
	}
	_, err := os.Stat(done.Path)
	done.Created = errors.Is(err, fs.ErrNotExist) || earlier.Created
	if err := c.edit(done.Path, c.entry(server), !done.Created); err != nil {
		return done, wire.Fail(wire.BadSettings, "add this to it yourself:\n\n"+c.Snippet(server), "%s was left as it is: %v", done.Path, err)
	}
	return done, nil
}

// Remove undoes Add. A file that has not been changed since is as it was before, to the byte.
func (c Client) Remove(ctx context.Context, done Registration) error {
	if done.Path == "" && c.lacksServer(ctx) {
		return nil
	} else if done.Path == "" {
		return c.run(ctx, c.remove)
	}
	now, err := os.ReadFile(done.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	// With no backup there was no file, which reads as an empty one.
	before, _ := os.ReadFile(done.Path + backupSuffix)
	server := Server{Binary: done.Command[0]}
	if slices.Contains(done.Command, "--home") {
		server.Home = done.Command[len(done.Command)-1]
	}
	ours, _ := edited(done.Path, before, c.under, c.entry(server))
	without, _ := edited(done.Path, before, c.under, nil)
	switch {
	case !bytes.Equal(now, ours) || !bytes.Equal(before, without):
		return c.edit(done.Path, nil, false)
	case done.Created:
		return os.Remove(done.Path)
	}
	return errors.Join(rewrite(done.Path, before), os.RemoveAll(done.Path+backupSuffix))
}

// lacksServer reports whether the client's command says so, as it does once the user has removed it there.
func (c Client) lacksServer(ctx context.Context) bool {
	return c.hasProgram() && c.run(ctx, []string{"mcp", "get", serverName}) != nil
}

func (c Client) run(ctx context.Context, args []string) error {
	if out, err := exec.CommandContext(ctx, c.program, args...).CombinedOutput(); err != nil {
		return fmt.Errorf("`%s %s` failed: %s", c.program, strings.Join(args, " "), cmp.Or(strings.TrimSpace(string(out)), err.Error()))
	}
	return nil
}

func (c Client) edit(path string, entry map[string]any, backUp bool) error {
	before, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	after, err := edited(path, before, c.under, entry)
	if err != nil || bytes.Equal(before, after) {
		return err
	}
	if backUp {
		// A file that will be refused needs no backup.
		if _, _, err := writable(path); err != nil {
			return err
		} else if err := files.Replace(path+backupSuffix, before, 0o600); err != nil {
			return err
		}
	}
	return rewrite(path, after)
}

// edited keeps a file's byte-order mark and its kind of line ending.
func edited(path string, content []byte, under []string, entry map[string]any) ([]byte, error) {
	text, marked := strings.CutPrefix(string(content), byteOrderMark)
	plain := strings.ReplaceAll(text, "\r\n", "\n")
	after, err := formatOf(path)(plain, under, entry)
	if err != nil || after == plain {
		return content, err
	}
	if plain != text {
		after = strings.ReplaceAll(after, "\n", "\r\n")
	}
	if marked {
		after = byteOrderMark + after
	}
	return []byte(after), nil
}

func rewrite(path string, content []byte) error {
	target, mode, err := writable(path)
	if err != nil {
		return err
	}
	return files.Replace(target, content, mode)
}

// writable returns the file to replace and the mode to keep. It follows a link, as into a folder of dotfiles.
func writable(path string) (target string, mode fs.FileMode, err error) {
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return path, 0o600, nil
	}
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", 0, errors.New("it is a link to a file that is missing")
	} else if err != nil {
		return "", 0, err
	} else if info.Mode()&0o200 == 0 {
		return "", 0, errors.New("it is read-only")
	}
	target, err = filepath.EvalSymlinks(path)
	return target, info.Mode().Perm(), err
}
