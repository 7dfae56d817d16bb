// Command release builds into dist/ everything that is handed to users. It runs at the top of the
// checkout, once the extension is built.
package main

import (
	"crypto/sha256"
	_ "embed"
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing/fstest"
	"time"

	"layoutdelta/bridge/setup"
)

const dist = "dist"

var allTargets = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}

//go:embed npm-launcher.cjs
var npmLauncher []byte

func main() {
	version, ldflags := flag.String("version", "", "the release"), flag.String("ldflags", "", "for the linker")
	tags := flag.String("tags", "", "for the compiler")
	flag.Parse()
	targets := flag.Args()
	if len(targets) == 0 {
		targets = allTargets
	}
	scratch := must(os.MkdirTemp("", "release"))
	defer os.RemoveAll(scratch)
	check(os.MkdirAll(dist, 0o755))
	papers := fstest.MapFS{"LICENSE": read("LICENSE"), "README.md": read("README.md"), "THIRD-PARTY-LICENSES": file(licences(targets), 0o644)}
	check(os.WriteFile(filepath.Join(dist, "THIRD-PARTY-LICENSES"), papers["THIRD-PARTY-LICENSES"].Data, 0o644))

	platforms := map[string]string{}
	for _, target := range targets {
		system, arch, _ := strings.Cut(target, "/")
		name, kind, npmSystem := "layout-delta", ".tar.gz", system
		if system == "windows" {
			name, kind, npmSystem = name+".exe", ".zip", "win32"
		}
		output(target, ".", "go", "build", "-trimpath", "-tags", *tags, "-ldflags", *ldflags, "-o", filepath.Join(scratch, name), "./bridge/cmd/layout-delta")
		content := with(papers, name, file(read(filepath.Join(scratch, name)).Data, 0o755))
		pack(fmt.Sprintf("layout-delta_%s_%s_%s%s", *version, system, arch, kind), "", content)

		npmArch := strings.Replace(arch, "amd64", "x64", 1)
		platform := fmt.Sprintf("layout-delta-%s-%s", npmSystem, npmArch)
		platforms[platform] = *version
		packNPM(platform, *version, content, map[string]any{"os": []string{npmSystem}, "cpu": []string{npmArch}})
	}
	packNPM("layout-delta", *version, with(papers, "launcher.cjs", file(npmLauncher, 0o755)),
		map[string]any{"bin": map[string]string{"layout-delta": "launcher.cjs"}, "optionalDependencies": platforms})

	for browser, unpack := range map[string]func(string) (string, error){"chromium": setup.Unpack, "firefox": setup.UnpackFirefox} {
		dir, content := must(unpack(scratch)), maps.Clone(papers)
		check(fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				content[path] = read(filepath.Join(dir, path))
			}
			return err
		}))
		pack(fmt.Sprintf("layout-delta-extension_%s_%s.zip", *version, browser), "", content)
	}
	writeChecksums()
}

func packNPM(name, version string, content fstest.MapFS, manifest map[string]any) {
	manifest["name"], manifest["version"], manifest["license"] = name, version, "MIT"
	manifest["description"] = "Point at your UI, and your coding agent gets the element, its source and the measured move."
	encoded := must(json.MarshalIndent(manifest, "", "  "))
	pack(name+"-"+version+".tgz", "package/", with(content, "package.json", file(encoded, 0o644)))
}

func writeChecksums() {
	var sums strings.Builder
	check(fs.WalkDir(os.DirFS(dist), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && path != "SHA256SUMS" {
			fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(read(filepath.Join(dist, path)).Data), path)
		}
		return err
	}))
	check(os.WriteFile(filepath.Join(dist, "SHA256SUMS"), []byte(sums.String()), 0o644))
}

// output runs a command in dir, as for a target such as linux/amd64.
func output(target, dir string, command ...string) string {
	system, arch, _ := strings.Cut(target, "/")
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir, cmd.Env, cmd.Stderr = dir, append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+arch), os.Stderr
	return string(must(cmd.Output()))
}

func with(content fstest.MapFS, name string, one *fstest.MapFile) fstest.MapFS {
	content = maps.Clone(content)
	content[name] = one
	return content
}

func file(data []byte, mode fs.FileMode) *fstest.MapFile {
	return &fstest.MapFile{Data: data, Mode: mode, ModTime: time.Now()}
}

func read(path string) *fstest.MapFile { return file(must(os.ReadFile(path)), 0o644) }

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
