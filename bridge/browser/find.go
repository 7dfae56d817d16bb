package browser

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"layoutdelta/bridge/wire"
)

var displayVariables = []string{"DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "XDG_RUNTIME_DIR", "DBUS_SESSION_BUS_ADDRESS"}

// Desktop describes this process's browser and display to the hub. named is the LD_BROWSER setting.
func Desktop(named string) wire.Desktop {
	desktop := wire.Desktop{Browser: named}
	candidates := []string{named}
	if named == "" {
		candidates = usualBrowsers()
	}
	for _, candidate := range candidates {
		if path, err := exec.LookPath(candidate); err == nil {
			desktop.Browser, _ = filepath.Abs(path)
			break
		}
	}
	for _, name := range displayVariables {
		if value := os.Getenv(name); value != "" {
			desktop.Env = append(desktop.Env, name+"="+value)
		}
	}
	return desktop
}

// HasDisplay reports whether a browser started with these variables could show a window.
func HasDisplay(env []string) bool {
	return runtime.GOOS != "linux" || slices.ContainsFunc(env, func(entry string) bool {
		return strings.HasPrefix(entry, "DISPLAY=") || strings.HasPrefix(entry, "WAYLAND_DISPLAY=")
	})
}

// environment is this process's, with the display of the desktop in place of its own.
func environment(desktop wire.Desktop) []string {
	return append(slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(displayVariables, name)
	}), desktop.Env...)
}

func usualBrowsers() []string {
	var paths []string
	switch runtime.GOOS {
	case "darwin":
		for _, app := range []string{"Chromium", "Google Chrome", "Microsoft Edge", "Brave Browser", "Vivaldi"} {
			paths = append(paths, filepath.Join("/Applications", app+".app", "Contents", "MacOS", app))
		}
	case "windows":
		// Edge comes before Chrome, which ignores --load-extension.
		for _, program := range []string{`Chromium\Application\chrome.exe`, `Microsoft\Edge\Application\msedge.exe`, `BraveSoftware\Brave-Browser\Application\brave.exe`, `Google\Chrome\Application\chrome.exe`} {
			for _, folder := range []string{"LOCALAPPDATA", "ProgramFiles", "ProgramFiles(x86)"} {
				paths = append(paths, filepath.Join(os.Getenv(folder), program))
			}
		}
	default:
		paths = []string{"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge", "brave-browser", "vivaldi"}
	}
	return paths
}

// checkBrowser says how to get a browser when the desktop has none.
func checkBrowser(desktop wire.Desktop) error {
	if desktop.Browser == "" {
		install := map[string]string{"darwin": "brew install --cask google-chrome", "windows": "winget install Microsoft.Edge"}[runtime.GOOS]
		if install == "" {
			install = "sudo apt-get install chromium"
		}
		return wire.Fail(wire.NoBrowser, "run `"+install+"`, or set LD_BROWSER", "no Chromium-family browser was found")
	}
	if _, err := exec.LookPath(desktop.Browser); err != nil {
		return wire.Fail(wire.NoBrowser, "set it to a Chromium-family browser", "LD_BROWSER is %q, which is not a program", desktop.Browser)
	}
	return nil
}

// commonFlags keep a browser that we start from calling anybody by itself.
func commonFlags(profile string) []string {
	flags := []string{
		profileFlag(profile), "--no-first-run", "--no-default-browser-check", "--disable-quic",
		"--disable-background-networking", "--disable-component-update", "--disable-sync",
	}
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox") // Chromium will not start as root with it
	}
	return flags
}

func profileFlag(profile string) string { return "--user-data-dir=" + profile }
