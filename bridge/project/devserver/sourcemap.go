package devserver

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"net/url"
	"path"
	"slices"
	"strings"

	"layoutdelta/bridge/wire"
)

// ErrNoMap means that the server answered with code that has no source map.
var ErrNoMap = errors.New("there is no source map")

// Map is a source map. Its mappings are decoded only as far as each question needs, since a lookup
// asks about a few places in what may be a whole bundle.
type Map struct {
	SourceRoot string   `json:"sourceRoot"`
	Sources    []string `json:"sources"`
	Mappings   string   `json:"mappings"`
	Sections   []struct {
		Offset struct{ Line, Column int } `json:"offset"`
		Map    Map                        `json:"map"`
	} `json:"sections"`
	// address is what the sources are relative to.
	address string
}

// Position is a place in a source file as a map names it. Line and Column count from 1.
type Position struct {
	File         string
	Line, Column int
}

// ScriptMap returns the map of the script at an address, as a stack trace gives it.
func (s *Server) ScriptMap(ctx context.Context, script string) (*Map, error) {
	return once(&s.maps, script, func() (*Map, error) {
		if !strings.HasPrefix(script, "http") {
			// Next.js has the maps of code that no address serves: Server Components and evaluated modules.
			return s.load(ctx, wire.Origin(s.page)+"/__nextjs_source-map?filename="+url.QueryEscape(Unwrap(script)), "")
		}
		code, err := s.Get(ctx, script, "*/*")
		if err != nil {
			return nil, err
		}
		return s.MapOf(ctx, code, script)
	})
}

// Unwrap returns the server's own name for a script that React has replayed in the browser.
func Unwrap(script string) string {
	if _, rest, found := strings.Cut(script, "://React/"); found {
		_, script, _ = strings.Cut(rest, "/")
		if number := strings.LastIndexByte(script, '?'); number >= 0 {
			script = script[:number]
		}
		if decoded, err := url.PathUnescape(script); err == nil {
			return decoded
		}
	}
	return script
}

// MapOf returns the map that a script or a style sheet names. address is where the code came from.
func (s *Server) MapOf(ctx context.Context, code, address string) (*Map, error) {
	const mark = "# sourceMappingURL="
	at := strings.LastIndex(code, mark)
	if at < 0 {
		return nil, ErrNoMap
	}
	link, _, _ := strings.Cut(code[at+len(mark):], "\n")
	link = strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(link), "*/"))
	if _, encoded, inline := strings.Cut(link, ";base64,"); inline {
		data, err := base64.StdEncoding.DecodeString(encoded)
		if err != nil {
			return nil, err
		}
		return parse(string(data), address)
	}
	base, err := url.Parse(address)
	if err == nil {
		base, err = base.Parse(link)
	}
	if err != nil {
		return nil, err
	}
	return s.load(ctx, base.String(), base.String())
}

func (s *Server) load(ctx context.Context, from, address string) (*Map, error) {
	text, err := s.Get(ctx, from, "*/*")
	if err != nil {
		return nil, err
	}
	return parse(text, address)
}

func parse(text, address string) (*Map, error) {
	m := &Map{address: address}
	return m, json.Unmarshal([]byte(text), m)
}

// Original returns where the code at a line and column, both from 1, came from.
func (m *Map) Original(line, column int) (Position, bool) {
	for _, section := range slices.Backward(m.Sections) {
		if line-1 == section.Offset.Line && column > section.Offset.Column {
			column -= section.Offset.Column
		} else if line-1 <= section.Offset.Line {
			continue
		}
		section.Map.address = m.address
		return section.Map.Original(line-section.Offset.Line, column)
	}
	// The fields of a segment: its column, then its source, line and column there.
	var state, best [4]int
	found, at := false, 0
	for segments := range strings.SplitSeq(m.Mappings, ";") {
		at++
		state[0] = 0
		for segment := range strings.SplitSeq(segments, ",") {
			if addSegment(&state, segment) && at == line && (!found || state[0] < column) {
				best, found = state, true
			}
		}
		if at >= line {
			break
		}
	}
	if !found || slices.Min(best[1:]) < 0 || best[1] >= len(m.Sources) {
		return Position{}, false
	}
	return Position{m.source(m.Sources[best[1]]), best[2] + 1, best[3] + 1}, true
}

// addSegment adds a segment's base-64 VLQ differences to state, and reports whether it names a source.
func addSegment(state *[4]int, segment string) bool {
	const digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
	field, value, shift := 0, 0, 0
	for i := 0; i < len(segment) && field < len(state); i++ {
		digit := strings.IndexByte(digits, segment[i])
		if value, shift = value|digit&31<<shift, shift+5; digit&32 == 0 {
			state[field] += value >> 1 * (1 - 2*(value&1))
			field, value, shift = field+1, 0, 0
		}
	}
	return field == len(state)
}

func (m *Map) source(name string) string {
	if m.SourceRoot != "" && !strings.Contains(name, ":") {
		name = strings.TrimSuffix(m.SourceRoot, "/") + "/" + name
	}
	if strings.Contains(name, ":") || path.IsAbs(name) || m.address == "" {
		return name
	}
	folder := m.address
	if served, err := url.Parse(m.address); err == nil && served.Host != "" {
		folder = served.Path
	}
	return path.Join(path.Dir(folder), name)
}
