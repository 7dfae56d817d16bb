package setup

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
)

const manifestFolder = "NativeMessagingHosts"

// family is where a browser keeps its data on each system, and its key in the Windows registry.
type family struct {
	name, linux, mac, windows, key string
}

var families = []family{
	{"Chrome", "google-chrome", "Google/Chrome", `Google\Chrome`, `Google\Chrome`},
	{"Chrome Beta", "google-chrome-beta", "Google/Chrome Beta", `Google\Chrome Beta`, `Google\Chrome`},
	{"Chrome Dev", "google-chrome-unstable", "Google/Chrome Dev", `Google\Chrome Dev`, `Google\Chrome`},
	{"Chrome Canary", "google-chrome-canary", "Google/Chrome Canary", `Google\Chrome SxS`, `Google\Chrome`},
	{"Chromium", "chromium", "Chromium", `Chromium`, `Chromium`},
	{"Edge", "microsoft-edge", "Microsoft Edge", `Microsoft\Edge`, `Microsoft\Edge`},
	{"Edge Beta", "microsoft-edge-beta", "Microsoft Edge Beta", `Microsoft\Edge Beta`, `Microsoft\Edge`},
	{"Edge Dev", "microsoft-edge-dev", "Microsoft Edge Dev", `Microsoft\Edge Dev`, `Microsoft\Edge`},
	{"Brave", "BraveSoftware/Brave-Browser", "BraveSoftware/Brave-Browser", `BraveSoftware\Brave-Browser`, `BraveSoftware\Brave-Browser`},
	{"Vivaldi", "vivaldi", "Vivaldi", `Vivaldi`, `Google\Chrome`},
	{"Arc", "", "Arc/User Data", "", ""},
}

// installed is a browser that has been run here, and where it looks for hosts: folders, or on
// Windows registry keys.
type installed struct {
	name   string
	places []string
}

// findBrowsers looks under dataDir, the folder in which the system's programs keep their data.
func findBrowsers(system, dataDir string) []installed {
	var found []installed
	for _, f := range families {
		place := func(f family) (own, hosts string) {
			switch system {
			case "windows":
				return f.windows, `Software\` + f.key + `\` + manifestFolder + `\` + hostName
			case "darwin":
				return f.mac, filepath.Join(dataDir, f.mac, manifestFolder)
			default:
				return f.linux, filepath.Join(dataDir, f.linux, manifestFolder)
			}
		}
		own, hosts := place(f)
		if _, err := os.Stat(filepath.Join(dataDir, own)); err != nil || own == "" {
			continue
		}
		browser := installed{f.name, []string{hosts}}
		if f.name == "Brave" && system != "linux" { // where it reads Chrome's as well
			_, chromes := place(families[0])
			browser.places = append(browser.places, chromes)
		}
		found = append(found, browser)
	}
	return found
}

// Firefox is the one browser that is not of the Chromium family.
const Firefox = "Firefox"

func findFirefox(system, home, dataDir string) []installed {
	marks, place := []string{filepath.Join(home, ".mozilla"), filepath.Join(dataDir, "mozilla")}, filepath.Join(home, ".mozilla", "native-messaging-hosts")
	switch system {
	case "darwin":
		marks, place = []string{filepath.Join(dataDir, "Firefox")}, filepath.Join(dataDir, "Mozilla", manifestFolder)
	case "windows":
		marks, place = []string{filepath.Join(dataDir, `Mozilla\Firefox`)}, `Software\Mozilla\`+manifestFolder+`\`+hostName
	}
	for _, mark := range marks {
		if _, err := os.Stat(mark); err == nil {
			return []installed{{Firefox, []string{place}}}
		}
	}
	return nil
}

// Register registers the host with every browser found, and returns their names and the places.
func (h Host) Register() (names, places []string, err error) {
	home, homeErr := os.UserHomeDir()
	dataDir, err := os.UserConfigDir()
	if runtime.GOOS == "windows" {
		dataDir, err = os.UserCacheDir()
	}
	if err = errors.Join(err, homeErr); err != nil {
		return nil, nil, err
	}
	for _, browser := range append(findBrowsers(runtime.GOOS, dataDir), findFirefox(runtime.GOOS, home, dataDir)...) {
		for _, at := range browser.places {
			place, err := h.registerAt(at, browser.name == Firefox)
			if err != nil {
				return names, places, err
			}
			places = append(places, place)
		}
		names = append(names, browser.name)
	}
	return names, places, nil
}
