package config

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/tailscale/hujson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"layoutdelta/bridge/wire"
)

const maxFileSize = 1 << 20

var fileNames = []string{"layout-delta.config.json", "layout-debug.config.json"}

// file reads LD_CONFIG, else the settings file in dir, else the one in the project around dir.
func (from Sources) file(dir string) (map[string]Value, error) {
	if from.Shared {
		return nil, nil
	}
	if named, ok := from.value("LD_CONFIG"); ok {
		values, err := readFile(named.Path())
		if errors.Is(err, fs.ErrNotExist) {
			return nil, named.refuse("a file that exists")
		}
		return values, err
	}
	for _, folder := range []string{dir, from.Root(dir)} {
		for _, name := range fileNames {
			if values, err := readFile(filepath.Join(folder, name)); !errors.Is(err, fs.ErrNotExist) {
				return values, err
			}
		}
	}
	return nil, nil
}

func readFile(path string) (map[string]Value, error) {
	broken := func(format string, args ...any) error {
		return wire.Fail(wire.BadSettings, "mend the file or remove it", "%s: %s", path, fmt.Sprintf(format, args...))
	}
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, err
	} else if err == nil && info.Size() > maxFileSize {
		return nil, broken("it is over the limit of %d bytes", maxFileSize)
	}
	data, err := os.ReadFile(path)
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	}
	if err != nil {
		return nil, broken("%v", err)
	}
	// The newline ends a comment on the last line.
	data = append(data, '\n')
	if _, err := hujson.Parse(append(data, "{}"...)); err == nil {
		return nil, nil // nothing but space and comments
	}
	if data, err = hujson.Standardize(data); err != nil {
		return nil, broken("%s", strings.TrimPrefix(err.Error(), "hujson: "))
	}
	var entries map[string]json.RawMessage
	if json.Unmarshal(data, &entries) != nil {
		return nil, broken("it must hold one JSON object")
	}
	values := map[string]Value{}
	for key, raw := range entries {
		var text string
		if json.Unmarshal(raw, &text) != nil {
			// A device's serial may well have been written as a number.
			if text = string(raw); json.Unmarshal(raw, new(float64)) != nil && isKey(key) {
				return nil, broken("%q must be text", key)
			}
		}
		if text = strings.TrimSpace(text); text != "" {
			values[key] = Value{text, fmt.Sprintf("%q in %s", key, path), filepath.Dir(path)}
		}
	}
	return values, nil
}
