package browser

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"

	"layoutdelta/bridge/system/detach"
	"layoutdelta/bridge/wire"
)

// Window is a browser for the user to work in, with a profile of ours and the extension loaded.
type Window struct {
	Desktop            wire.Desktop
	Profile, Extension string
}

// Open starts the browser on url. It outlives the hub. The channel yields how it ended.
func (w Window) Open(url string) (<-chan error, error) {
	if err := checkBrowser(w.Desktop); err != nil {
		return nil, err
	}
	if err := allowReloads(w.Profile); err != nil {
		return nil, err
	}
	flags, pipes, err := w.loadExtension()
	for _, pipe := range pipes {
		defer pipe.Close()
	}
	if err != nil {
		return nil, err
	}
	cmd, err := detach.Start(func() *exec.Cmd {
		cmd := exec.Command(w.Desktop.Browser, slices.Concat(commonFlags(w.Profile), flags, []string{url})...)
		cmd.Env, cmd.ExtraFiles = environment(w.Desktop), pipes
		return cmd
	})
	if err != nil {
		return nil, wire.Fail(wire.NoBrowser, "set LD_BROWSER to another", "%s did not start: %v", w.Desktop.Browser, err)
	}
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	return ended, nil
}

// loadExtension returns the flags and files that make the browser load the extension. Chrome does
// that only for a command on its debugging pipe, and exits when the pipe closes, so the browser is
// given both ends of it to hold, with the command already inside.
func (w Window) loadExtension() (flags []string, pipes []*os.File, err error) {
	if runtime.GOOS == "windows" { // where os/exec passes on no extra files
		return []string{"--load-extension=" + w.Extension}, nil, nil
	}
	commands, toCommands, err := os.Pipe()
	if err != nil {
		return nil, nil, err
	}
	answers, toAnswers, err := os.Pipe()
	if err != nil {
		return nil, []*os.File{commands, toCommands}, err
	}
	command, _ := json.Marshal(map[string]any{"id": 1, "method": "Extensions.loadUnpacked", "params": map[string]string{"path": w.Extension}})
	_, err = toCommands.Write(append(command, 0))
	return []string{"--remote-debugging-pipe", "--enable-unsafe-extension-debugging"}, []*os.File{commands, toAnswers, toCommands, answers}, err
}

// allowReloads turns on developer mode in a new profile. Without it, an unpacked extension that
// reloads itself after an upgrade stays disabled.
func allowReloads(profile string) error {
	path := filepath.Join(profile, "Default", "Preferences")
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(`{"extensions":{"ui":{"developer_mode":true}}}`), 0o600)
}
