package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"layoutdelta/bridge/access"
	"layoutdelta/bridge/wire"
	"layoutdelta/bridge/wire/link"
)

const (
	wakePrefix = "wake-"
	wakesKept  = 7 * 24 * time.Hour
)

// wakeCommand is the Claude Code plugin's hook. Exiting with 2 wakes the agent, and the end of the
// turn that follows starts the hook again.
type wakeCommand struct{}

func (wakeCommand) Run(ctx context.Context, env *environment) error {
	var event struct {
		Session string `json:"session_id"`
	}
	if err := json.NewDecoder(os.Stdin).Decode(&event); err != nil {
		return fmt.Errorf("a hook's event must come as JSON on standard input: %w", err)
	}
	dir, err := link.RunDir(env.Home)
	if err != nil {
		return err
	}
	// Every turn's end fires the hook, and one for each conversation is enough.
	path := filepath.Join(dir, wakePrefix+access.Digest(event.Session)[:12])
	lock := flock.New(path + ".lock")
	if alone, err := lock.TryLock(); !alone {
		return err
	}
	defer lock.Close()
	now := time.Now()
	if err := os.Chtimes(lock.Path(), now, now); err != nil {
		return err
	}
	pruneWakes(dir, now)

	// An agent that is told of a note and leaves it is not woken for it again.
	told, _ := os.ReadFile(path)
	query := wire.UnheardQuery{Project: env.agent().Project}
	query.Since, _ = strconv.ParseInt(string(told), 10, 64)
	for client := os.Getppid(); ctx.Err() == nil && os.Getppid() == client; {
		if unheard, err := awaitUnheard(ctx, env, query); err != nil {
			time.Sleep(time.Second) // the hub is stopped, or is being replaced
		} else if unheard.ChangedAt != 0 {
			if err := os.WriteFile(path, strconv.AppendInt(nil, unheard.ChangedAt, 10), 0o600); err != nil {
				return err
			}
			fmt.Fprintln(os.Stderr, "The user has sent a note in Layout Delta. Call pending_requests, and answer each note with reply_in_window.")
			return exitStatus(2)
		}
	}
	return nil
}

// pruneWakes removes the files of conversations that have long had no turn. One that is taken up
// again is at worst told once more of a note that it left. What cannot be removed now is tried next time.
func pruneWakes(dir string, now time.Time) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		name, isLock := strings.CutSuffix(entry.Name(), ".lock")
		if !isLock || !strings.HasPrefix(name, wakePrefix) {
			continue
		}
		if info, err := entry.Info(); err != nil || now.Sub(info.ModTime()) < wakesKept {
			continue
		}
		lock := flock.New(filepath.Join(dir, entry.Name()))
		if free, _ := lock.TryLock(); free {
			_ = os.Remove(filepath.Join(dir, name))
			_ = lock.Close() // Windows removes no file that is open
			_ = os.Remove(lock.Path())
		}
	}
}

func awaitUnheard(ctx context.Context, env *environment, query wire.UnheardQuery) (wire.Unheard, error) {
	conn, err := env.hub().Once(ctx)
	if err != nil {
		return wire.Unheard{}, err
	}
	defer conn.Close()
	return wire.AwaitUnheard.Call(ctx, conn, query)
}
