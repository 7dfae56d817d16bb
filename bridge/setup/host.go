package setup

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"layoutdelta/bridge/files"
)

const hostName = "dev.layoutdelta.host"

// Host is the native host of one home: this binary, started with that LD_HOME.
type Host struct{ Home, Binary string }

// launcher writes the script that browsers start. A manifest can carry no settings, and the host
// would otherwise have only the browser's environment.
func (h Host) launcher() (string, error) {
	name, script := launcherScript(runtime.GOOS, h)
	path := filepath.Join(h.Home, "host", name)
	return path, files.Replace(path, []byte(script), 0o700)
}

func launcherScript(system string, h Host) (name, script string) {
	if system == "windows" {
		escape := strings.NewReplacer("%", "%%").Replace
		return "host.cmd", fmt.Sprintf("@echo off\r\nchcp 65001 >nul <nul\r\nset \"LD_HOME=%s\"\r\n\"%s\" %%*\r\n", escape(h.Home), escape(h.Binary))
	}
	quote := func(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
	return "host", fmt.Sprintf("#!/bin/sh\nexport LD_HOME=%s\nexec %s \"$@\"\n", quote(h.Home), quote(h.Binary))
}

// writeManifest puts the host's manifest into dir, and returns its path.
func (h Host) writeManifest(dir string, firefox bool) (string, error) {
	launcher, err := h.launcher()
	if err != nil {
		return "", err
	}
	manifest := map[string]any{"name": hostName, "description": "Layout Delta", "type": "stdio", "path": launcher}
	if firefox {
		manifest["allowed_extensions"] = []string{AddOnID}
	} else {
		manifest["allowed_origins"] = []string{ExtensionOrigin}
	}
	data, err := json.MarshalIndent(manifest, "", "  ")
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, hostName+".json")
	return path, files.Replace(path, append(data, '\n'), 0o644)
}

// RegisterProfile registers the host for the browser that runs with one user data folder, and
// returns where. Windows has no such thing, so there it is registered for every browser.
func (h Host) RegisterProfile(dir string) ([]string, error) {
	if runtime.GOOS == "windows" {
		_, places, err := h.Register()
		return places, err
	}
	path, err := h.writeManifest(filepath.Join(dir, manifestFolder), false)
	if err != nil {
		return nil, err
	}
	return []string{path}, nil
}

// LauncherAt returns the program that a browser would start, going by a place that Register returned.
func LauncherAt(place string) (string, error) {
	path, err := manifestAt(place)
	if err != nil {
		return "", err
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	var manifest struct{ Path string }
	err = json.Unmarshal(data, &manifest)
	return manifest.Path, err
}
