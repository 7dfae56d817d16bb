// Package checkout finds and reads a project's source files. It reads only what its own walk has
// listed, so no path that a page reports can lead it elsewhere.
package checkout

import (
	"io"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

const (
	maxFileSize = 1 << 20
	// keepTime is how long an unused project stays in memory.
	keepTime = 3 * time.Minute
	// listingTime is how long a listing is believed when it lacks a file.
	listingTime = time.Second
)

// memory is what is kept of one project between lookups.
type memory struct {
	root    string
	forget  *time.Timer
	listing atomic.Pointer[listing]
	index   atomic.Pointer[index]
	watch   func() *watch
	// Each lock lets one caller renew its value while the others wait for the result.
	walking, indexing sync.Mutex
}

var (
	projectsMu sync.Mutex
	projects   = map[string]*memory{}
)

// Checkout is a project for the length of one lookup. It is safe for concurrent use.
type Checkout struct {
	*memory
	opened time.Time
}

// Open starts a lookup in the project at root. It does not touch the disk.
func Open(root string) Checkout {
	projectsMu.Lock()
	defer projectsMu.Unlock()
	if projects[root] == nil {
		projects[root] = &memory{root: root, watch: sync.OnceValue(newWatch), forget: time.AfterFunc(keepTime, func() {
			projectsMu.Lock()
			defer projectsMu.Unlock()
			delete(projects, root)
		})}
	}
	projects[root].forget.Reset(keepTime)
	return Checkout{projects[root], time.Now()}
}

// File is a source file's text, with no byte-order mark.
type File struct {
	Path    string
	Text    string
	Changed time.Time
}

// Read reads a file that Resolve or Search named.
func (c Checkout) Read(name string) (File, bool) {
	file, err := os.OpenInRoot(c.root, filepath.FromSlash(name))
	if err != nil {
		return File{}, false
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil || info.Size() > maxFileSize {
		return File{}, false
	}
	data, err := io.ReadAll(io.LimitReader(file, maxFileSize))
	return File{name, strings.TrimPrefix(string(data), "\ufeff"), info.ModTime()}, err == nil
}

// Line returns a line of the file, counting from 1.
func (f File) Line(number int) (string, bool) {
	for line := range strings.Lines(f.Text) {
		if number--; number == 0 {
			return line, true
		}
	}
	return "", false
}

// Clean turns any form in which tools report a file into a path with forward slashes.
func Clean(reported string) string {
	reported, _, _ = strings.Cut(strings.ReplaceAll(reported, `\`, "/"), "?")
	if scheme, rest, isURL := strings.Cut(reported, "://"); isURL {
		_, reported, _ = strings.Cut(rest, "/")
		if decoded, err := url.PathUnescape(reported); err == nil {
			reported = decoded
		}
		if scheme == "file" || strings.HasPrefix(scheme, "http") {
			reported = "/" + reported
		}
	}
	// Bundlers put the name of a layer or of their root in front.
	for _, mark := range []string{")/./", "[project]/"} {
		if _, rest, found := strings.Cut(reported, mark); found {
			reported = rest
		}
	}
	reported = path.Clean(strings.TrimPrefix(reported, "/@fs"))
	if len(reported) > 2 && reported[0] == '/' && reported[2] == ':' { // a drive letter
		return reported[1:]
	}
	return reported
}

// Package names the npm package that holds a reported file; "" if none does.
func Package(reported string) string {
	parts := strings.Split("/"+Clean(reported), "/node_modules/")
	if len(parts) == 1 {
		return ""
	}
	name, rest, _ := strings.Cut(parts[len(parts)-1], "/")
	if inScope, _, _ := strings.Cut(rest, "/"); strings.HasPrefix(name, "@") {
		return name + "/" + inScope
	}
	return name
}

// Inside returns a reported absolute path relative to root, if it lies there.
func Inside(root, reported string) (string, bool) {
	inside, err := filepath.Rel(root, filepath.FromSlash(Clean(reported)))
	return filepath.ToSlash(inside), err == nil && filepath.IsLocal(inside)
}

// Resolve returns the files that a reported path may mean. A path from another root, such as a
// container's or a package's, means those whose own paths end most like it.
func (c Checkout) Resolve(reported string) []string {
	if reported == "" || Package(reported) != "" || !isSource(Clean(reported)) {
		return nil
	}
	inside, isInside := Inside(c.root, reported)
	find := func(l *listing) (best []string) {
		wanted, longest := strings.Split(strings.TrimLeft(Clean(reported), "./"), "/"), 0
		for _, name := range l.byName()[path.Base(Clean(reported))] {
			if isInside {
				if name == inside {
					return []string{name}
				}
				continue
			}
			own := strings.Split(name, "/")
			shared := sharedEnd(own, wanted)
			if shared < min(len(own), len(wanted), 2) || shared < longest {
				continue
			} else if shared > longest {
				best, longest = nil, shared
			}
			best = append(best, name)
		}
		return best
	}
	if found := find(c.list(time.Time{})); found != nil {
		return found
	} else if isInside {
		return find(c.list(c.opened))
	}
	return find(c.list(c.opened.Add(-listingTime)))
}

func sharedEnd(a, b []string) int {
	n := 0
	for n < len(a) && n < len(b) && a[len(a)-1-n] == b[len(b)-1-n] {
		n++
	}
	return n
}
