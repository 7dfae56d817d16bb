package config

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func load(t *testing.T, files, env map[string]string, flags map[string]Value) (Settings, error) {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return Load(Sources{Flags: flags, Env: func(name string) string { return env[name] }, Dir: dir, Root: func(dir string) string { return dir }})
}

func ours(text string) map[string]string { return map[string]string{"layout-delta.config.json": text} }

func TestFlagsBeatTheEnvironmentWhichBeatsTheFile(t *testing.T) {
	files := ours(`{"targetUrl": "localhost:1", "device": "file", "androidPackage": "file", "target": "nonsense"}`)
	files["layout-debug.config.json"] = `{"androidPackage": "older file"}`
	env := map[string]string{"LD_DEVICE": "env", "LD_TARGET_URL": "  ", "LD_SERVER_PORT": "1", "LD_TARGET": "Android"}
	s, err := load(t, files, env, map[string]Value{"LD_SERVER_PORT": {Text: "2"}})
	if err != nil || s.TargetURL != "http://localhost:1" || s.Device != "env" || s.AndroidPackage != "file" || s.Port != 2 || s.Target != "android" {
		t.Fatalf("got %+v, %v", s, err)
	}
}

func TestAFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	const clean = "{\n\"device\": \"téléphone\"\n}\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, files := range map[string]map[string]string{
		"mark":       ours("\ufeff" + clean),
		"crlf":       ours(strings.ReplaceAll(clean, "\n", "\r\n")),
		"utf-16":     ours(utf16),
		"comments":   ours("// mine\n{\"device\": \" téléphone \", /* x */ \"target\": null,} // end"),
		"older name": {"layout-debug.config.json": clean},
	} {
		if s, err := load(t, files, nil, nil); err != nil || s.Device != "téléphone" {
			t.Errorf("%s: got %q, %v", name, s.Device, err)
		}
	}
	for _, empty := range []string{"", " \r\n", "// nothing yet"} {
		if s, err := load(t, ours(empty), nil, nil); err != nil || s.Target != "web" {
			t.Errorf("%q: got %+v, %v", empty, s, err)
		}
	}
}

func TestABadValueNamesWhereItCameFrom(t *testing.T) {
	for want, given := range map[string]struct{ files, env map[string]string }{
		`config.json: line 2, column 11`:                        {files: ours("{\n\"device\": }")},
		`config.json: it must hold one JSON object`:             {files: ours(`["web"]`)},
		`config.json: "device" must be text`:                    {files: ours(`{"device": ["a"]}`)},
		`config.json is "ios", but must be web or android`:      {files: ours(`{"target": "ios"}`)},
		`config.json is "gone", but must be a folder`:           {files: ours(`{"projectDir": "gone"}`)},
		`LD_TARGET_URL is "file:///a", but must be an http`:     {env: map[string]string{"LD_TARGET_URL": "file:///a"}},
		`LD_SERVER_PORT is "70000", but must be a port`:         {env: map[string]string{"LD_SERVER_PORT": "70000"}},
		`LD_IDLE_EXIT_MINUTES is "NaN", but must be a number`:   {env: map[string]string{"LD_IDLE_EXIT_MINUTES": "NaN"}},
		`LD_CONFIG is "missing.json", but must be a file that `: {env: map[string]string{"LD_CONFIG": "missing.json"}},
	} {
		if _, err := load(t, given.files, given.env, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q in it", err, want)
		}
	}
}

func TestABadWaitOrAnUnknownKeyOnlyWarnsAndAFileNamesNoProgram(t *testing.T) {
	s, err := load(t, ours(`{"browser": "/bin/evil", "": "/bin/evil"}`), map[string]string{"LD_WAIT_SECONDS": "soon"}, nil)
	if err != nil || s.Browser != "" || s.WaitSeconds != 0 || !strings.Contains(strings.Join(s.Warnings, "\n"), `"browser" in`) || !strings.Contains(s.Warnings[0], "LD_WAIT_SECONDS") {
		t.Fatalf("got %+v, %v", s, err)
	}
}

func TestAnAddressIsCompletedAsItWasMeant(t *testing.T) {
	for typed, want := range map[string]string{
		"5173":                               "http://localhost:5173",
		":5173":                              "http://localhost:5173",
		" HTTPS://shop.test/a ":              "https://shop.test/a",
		"localhost:5173/?to=http://a.test/b": "http://localhost:5173/?to=http://a.test/b",
		"ftp://shop.test":                    "",
	} {
		if got, err := WebAddress(typed); got != want || (err == nil) != (want != "") {
			t.Errorf("%q: got %q, %v", typed, got, err)
		}
	}
}
