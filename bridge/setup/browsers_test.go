package setup

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestWhereEachSystemsBrowsersLookForTheHost(t *testing.T) {
	for system, test := range map[string]struct{ present, want []string }{
		"linux":  {[]string{"google-chrome-beta", "vivaldi"}, []string{"/google-chrome-beta/NativeMessagingHosts", "/vivaldi/NativeMessagingHosts"}},
		"darwin": {[]string{"BraveSoftware/Brave-Browser", "Arc/User Data"}, []string{"/BraveSoftware/Brave-Browser/NativeMessagingHosts", "/Google/Chrome/NativeMessagingHosts", "/Arc/User Data/NativeMessagingHosts"}},
		"windows": {[]string{`Microsoft\Edge Dev`, "Vivaldi"}, []string{
			`Software\Microsoft\Edge\NativeMessagingHosts\dev.layoutdelta.host`, `Software\Google\Chrome\NativeMessagingHosts\dev.layoutdelta.host`,
		}},
	} {
		data := t.TempDir()
		for _, dir := range test.present {
			if err := os.MkdirAll(filepath.Join(data, dir), 0o700); err != nil {
				t.Fatal(err)
			}
		}
		var got []string
		for _, browser := range findBrowsers(system, data) {
			for _, place := range browser.places {
				got = append(got, strings.TrimPrefix(place, data))
			}
		}
		if diff := cmp.Diff(test.want, got); diff != "" {
			t.Errorf("%s: %s", system, diff)
		}
	}
}

func TestTheLauncherPassesOnAnyHomeAsText(t *testing.T) {
	home := filepath.Join(t.TempDir(), `it's $(a) "дом"`)
	launcher, err := Host{Home: home, Binary: "printenv"}.launcher()
	if err != nil {
		t.Fatal(err)
	}
	if out, err := exec.Command(launcher, "LD_HOME").Output(); err != nil || string(out) != home+"\n" {
		t.Fatalf("got %q, %v", out, err)
	}
}
