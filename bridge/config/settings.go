// Package config reads the settings: flags beat the environment, which beats the project's file.
package config

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"layoutdelta/bridge/wire"
)

// Settings are what one process was told. Zero values of Port and WaitSeconds mean the default.
type Settings struct {
	Home           string
	ProjectDir     string
	Target         string
	TargetURL      string
	Device         string
	AndroidPackage string
	Port           int
	WaitSeconds    int
	IdleMinutes    float64
	Browser        string
	NoBrowser      bool
	// Warnings are about values that were left out without stopping the start.
	Warnings []string
}

// Value is a setting as it was written, and where.
type Value struct {
	Text, Source string
	// Base is the folder that a relative path starts from.
	Base string
}

// Sources are the places that settings come from.
type Sources struct {
	// Flags are keyed by the name of the variable that each overrides.
	Flags map[string]Value
	Env   func(name string) string
	// Dir is the working folder, and Root finds the project around a folder.
	Dir  string
	Root func(dir string) string
	// Shared leaves out every setting of a project, and its file.
	Shared bool
}

// setting reads one variable. If the value is bad, read returns what was expected.
type setting struct {
	variable, key string
	read          func(s *Settings, v Value) (expected string)
}

var settings = []setting{
	{"LD_HOME", "", func(s *Settings, v Value) string { s.Home = v.Path(); return "" }},
	{"LD_PROJECT_DIR", "projectDir", func(s *Settings, v Value) string {
		s.ProjectDir = v.Path()
		info, err := os.Stat(s.ProjectDir)
		return unless(err == nil && info.IsDir(), "a folder that exists")
	}},
	{"LD_TARGET", "target", func(s *Settings, v Value) string {
		s.Target = strings.ToLower(v.Text)
		return unless(s.Target == "web" || s.Target == "android", "web or android")
	}},
	{"LD_TARGET_URL", "targetUrl", func(s *Settings, v Value) string {
		var err error
		s.TargetURL, err = WebAddress(v.Text)
		return unless(err == nil, "an http or https address")
	}},
	{"LD_DEVICE", "device", func(s *Settings, v Value) string { s.Device = v.Text; return "" }},
	{"LD_ANDROID_PACKAGE", "androidPackage", func(s *Settings, v Value) string { s.AndroidPackage = v.Text; return "" }},
	{"LD_SERVER_PORT", "", func(s *Settings, v Value) string {
		var err error
		s.Port, err = strconv.Atoi(v.Text)
		return unless(err == nil && s.Port >= 1 && s.Port <= 65535, "a port from 1 to 65535")
	}},
	{"LD_WAIT_SECONDS", "", func(s *Settings, v Value) string {
		if seconds, err := strconv.Atoi(v.Text); err == nil && seconds >= 1 && seconds <= 50 {
			s.WaitSeconds = seconds
		} else {
			s.Warnings = append(s.Warnings, v.refuse("a whole number from 1 to 50").Message+"; using the default")
		}
		return ""
	}},
	{"LD_IDLE_EXIT_MINUTES", "", func(s *Settings, v Value) string {
		var err error
		s.IdleMinutes, err = strconv.ParseFloat(v.Text, 64)
		return unless(err == nil && s.IdleMinutes >= 0 && s.IdleMinutes <= 1e6, "a number of minutes, or 0 for never")
	}},
	{"LD_BROWSER", "", func(s *Settings, v Value) string { s.Browser = v.Text; return "" }},
	{"LD_NO_BROWSER", "", func(s *Settings, v Value) string {
		var err error
		s.NoBrowser, err = strconv.ParseBool(v.Text)
		return unless(err == nil, "1 or 0")
	}},
}

func isKey(key string) bool {
	return key != "" && slices.ContainsFunc(settings, func(one setting) bool { return one.key == key })
}

// Load reads every setting. An error names the bad value and where it came from.
func Load(from Sources) (Settings, error) {
	s := Settings{ProjectDir: from.Dir, Target: "web", IdleMinutes: 30}
	if dir, ok := from.value("CLAUDE_PROJECT_DIR"); ok {
		s.ProjectDir = dir.Path()
	}
	if err := s.apply(func(one setting) (Value, bool) { return from.value(one.variable) }); err != nil {
		return s, err
	}
	file, err := from.file(s.ProjectDir)
	if err != nil {
		return s, err
	}
	for key, v := range file {
		if !isKey(key) && key != "$schema" {
			s.Warnings = append(s.Warnings, v.Source+" is not a setting, and is ignored")
		}
	}
	err = s.apply(func(one setting) (Value, bool) {
		_, overridden := from.value(one.variable)
		v, ok := file[one.key]
		return v, ok && one.key != "" && !overridden
	})
	if err != nil || s.Home != "" {
		return s, err
	}
	s.Home, err = UsualHome()
	return s, err
}

// UsualHome is where state is kept unless LD_HOME says otherwise.
func UsualHome() (string, error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return "", wire.Fail(wire.BadSettings, "set LD_HOME", "there is no home folder: %v", err)
	}
	return filepath.Join(home, ".layout-delta"), nil
}

func (s *Settings) apply(lookUp func(setting) (Value, bool)) error {
	for _, one := range settings {
		if v, ok := lookUp(one); ok {
			if expected := one.read(s, v); expected != "" {
				return v.refuse(expected)
			}
		}
	}
	return nil
}

func (from Sources) value(variable string) (Value, bool) {
	if from.Shared && !slices.Contains([]string{"LD_HOME", "LD_SERVER_PORT", "LD_IDLE_EXIT_MINUTES"}, variable) {
		return Value{}, false
	}
	for _, v := range []Value{from.Flags[variable], {Text: from.Env(variable), Source: variable}} {
		if v.Text, v.Base = strings.TrimSpace(v.Text), from.Dir; v.Text != "" {
			return v, true
		}
	}
	return Value{}, false
}

// Path is the value as an absolute path. It expands "~", which no shell does for a value in a client's JSON.
func (v Value) Path() string {
	if home, err := os.UserHomeDir(); err == nil && (v.Text == "~" || strings.HasPrefix(v.Text, "~/")) {
		return filepath.Join(home, v.Text[1:])
	}
	if filepath.IsAbs(v.Text) {
		return filepath.Clean(v.Text)
	}
	return filepath.Join(v.Base, v.Text)
}

func (v Value) refuse(expected string) *wire.Error {
	return wire.Fail(wire.BadSettings, "", "%s is %q, but must be %s", v.Source, v.Text, expected)
}

func unless(ok bool, expected string) string {
	if ok {
		return ""
	}
	return expected
}

// WebAddress completes an address as people type it, such as "localhost:5173" or the port alone.
func WebAddress(text string) (string, error) {
	full := strings.TrimSpace(text)
	if port, err := strconv.ParseUint(strings.TrimPrefix(full, ":"), 10, 16); err == nil {
		full = fmt.Sprint("localhost:", port)
	}
	// A query may hold another address.
	if scheme, _, found := strings.Cut(full, "://"); !found || strings.ContainsAny(scheme, "/?#") {
		full = "http://" + full
	}
	u, err := url.Parse(full)
	if err != nil || u.Hostname() == "" || (u.Scheme != "http" && u.Scheme != "https") {
		return "", wire.Fail(wire.BadInput, "give one such as http://localhost:5173", "%q is not an http or https address", text)
	}
	return u.String(), nil
}
