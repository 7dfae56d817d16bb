package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var licenceFile = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice)`)

// licences gathers the licence of everything that is compiled into the binary or the extension.
func licences(targets []string) []byte {
	folders := map[string]string{"Go": strings.TrimSpace(output(targets[0], ".", "go", "env", "GOROOT"))}
	for _, target := range targets {
		const format = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}"
		for line := range strings.Lines(output(target, ".", "go", "list", "-deps", "-f", format, "./bridge/cmd/layout-delta")) {
			name, dir, _ := strings.Cut(strings.TrimSpace(line), " ")
			folders[name] = dir
		}
	}
	// The build tool leaves a few lines of its own in each script.
	folders["wxt"] = filepath.Join("extension", "node_modules", "wxt")
	for line := range strings.Lines(output(targets[0], "extension", "npm", "ls", "--omit=dev", "--all", "--parseable")) {
		if dir := strings.TrimSpace(line); strings.Contains(dir, "node_modules") {
			folders[dir[strings.LastIndex(dir, "node_modules")+len("node_modules/"):]] = dir
		}
	}
	var all bytes.Buffer
	for _, name := range slices.Sorted(maps.Keys(folders)) {
		fmt.Fprintf(&all, "======== %s\n\n%s\n\n", name, licenceIn(folders[name]))
	}
	return all.Bytes()
}

func licenceIn(dir string) (text []byte) {
	for _, entry := range must(os.ReadDir(dir)) {
		if licenceFile.MatchString(entry.Name()) && !entry.IsDir() {
			text = append(text, read(filepath.Join(dir, entry.Name())).Data...)
		}
	}
	if text != nil {
		return text
	}
	var manifest struct{ License string }
	if data, err := os.ReadFile(filepath.Join(dir, "package.json")); err != nil || json.Unmarshal(data, &manifest) != nil || manifest.License == "" {
		log.Fatalf("%s names no licence", dir)
	}
	return []byte("Licence: " + manifest.License + ". The package carries no text of it.")
}
