package device

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf16"

	"layoutdelta/android/device/screen"
	"layoutdelta/bridge/project/checkout"
	"layoutdelta/bridge/project/source"
	"layoutdelta/bridge/wire"
)

const maxChain = 3

// packageHash is how the Compose compiler abbreviates a package's name.
func packageHash(name string) (hash int32) {
	for _, unit := range utf16.Encode([]rune(name)) {
		hash = hash*31 + int32(unit)
	}
	return max(hash, -hash)
}

// libraries are the hashes of Compose's own packages, which tell its calls from the app's while the
// project is unknown.
var libraries = sync.OnceValue(func() map[int32]bool {
	hashes := map[int32]bool{packageHash("androidx.navigation.compose"): true, packageHash("androidx.constraintlayout.compose"): true}
	for name := range strings.FieldsSeq(`animation animation.core foundation foundation.gestures foundation.layout
		foundation.lazy foundation.lazy.grid foundation.lazy.layout foundation.lazy.staggeredgrid foundation.pager
		foundation.text foundation.text.selection foundation.text.contextmenu.provider foundation.contextmenu material
		material.internal material3 material3.internal material3.pulltorefresh runtime runtime.internal runtime.saveable
		ui ui.layout ui.platform ui.viewinterop ui.window`) {
		hashes[packageHash("androidx.compose."+name)] = true
	}
	return hashes
})

// findFile returns the project's files with a name whose package has the hash. Modules and source
// sets may each have one.
func findFile(project checkout.Checkout, file screen.File) (found []checkout.File) {
	if file.Name == "" || libraries()[file.Hash] {
		return nil
	}
	declaration := regexp.MustCompile("(?m)^\\s*package\\s+([\\pL\\w.`]+)")
	for _, path := range project.Resolve(file.Name) {
		read, ok := project.Read(path)
		name := ""
		if match := declaration.FindStringSubmatch(read.Text); match != nil {
			name = strings.ReplaceAll(match[1], "`", "")
		}
		if ok && (packageHash(name) == file.Hash || (name == "" && file.Hash == -1)) {
			found = append(found, read)
		}
	}
	return found
}

// sourceFiles remembers, for one run of an app, which of its files each project has.
type sourceFiles struct {
	run  string
	held map[string]map[screen.File]bool // by root
}

func (s *sourceFiles) keepFor(run string) {
	if s.run != run || s.held == nil {
		*s = sourceFiles{run, map[string]map[screen.File]bool{}}
	}
}

// holds reports whether a project has the source of any of a reading's calls.
func (s *sourceFiles) holds(root string, r *screen.Reading) (some bool) {
	if s.held[root] == nil {
		s.held[root] = map[screen.File]bool{}
	}
	project := checkout.Open(root)
	for _, call := range r.Calls {
		for _, file := range []screen.File{call.File, call.Home} {
			if _, known := s.held[root][file]; !known {
				s.held[root][file] = root != "" && len(findFile(project, file)) > 0
			}
			some = some || s.held[root][file]
		}
	}
	return some
}

// mine returns the test of whether a file is the app's own.
func (s *sourceFiles) mine(root string, r *screen.Reading) func(screen.File) bool {
	if s.holds(root, r) {
		return func(file screen.File) bool { return s.held[root][file] }
	}
	return func(file screen.File) bool { return file.Name != "" && !libraries()[file.Hash] }
}

// owner returns the project of an app: that of the agent which names its package, else has its source,
// else opened the device view last. It is "" when two projects have an equal claim, or none has any.
func (d *Device) owner(app string, r *screen.Reading) (root string) {
	var best []int64
	for _, agent := range d.fleet.agents() {
		claim := make([]int64, 3)
		if wish := agent.Android; wish != nil {
			if cmp.Or(wish.Package, app) != app || cmp.Or(wish.Device, d.about.Serial) != d.about.Serial {
				continue
			}
			claim[0], claim[2] = int64(len(wish.Package)), 1+wish.OpenedAt
		}
		if d.files.holds(agent.Project, r) {
			claim[1] = 1
		}
		switch order := slices.Compare(claim, best); {
		case agent.Project == "" || slices.Max(claim) == 0:
		case order > 0:
			root, best = agent.Project, claim
		case order == 0 && agent.Project != root:
			root = ""
		}
	}
	return root
}

// Source gives the line that the compiler recorded for a node, checked on disk, and the calls that led
// to it. Without one, it searches the project for the node's anchors.
func (d *Device) Source(root string, node wire.Node) *wire.Source {
	seen := d.latest.Load()
	if seen == nil || root == "" {
		return source.Node(root, node)
	}
	// A note that waited may name a ref from an earlier run of the hub.
	if n, err := seen.One(node.Ref); err != nil || n.Kind != node.Kind || (n.Anchors != node.Anchors && n.Box != node.Box) {
		return source.Node(root, node)
	}
	var found *wire.Source
	project, within := checkout.Open(root), ""
	for _, call := range seen.CallsTo(node.Ref) {
		if found != nil && (call.Name != within || len(found.Chain) == maxChain) {
			continue
		}
		files := findFile(project, call.File)
		at := slices.IndexFunc(files, func(file checkout.File) bool {
			line, _ := file.Line(call.Line)
			return strings.Contains(line, call.Name)
		})
		switch {
		case found == nil && len(files) == 0:
			continue
		case found == nil && at < 0:
			// The file has been edited since the app was built.
			return cmp.Or(source.Node(root, node), &wire.Source{At: wire.SourceLine{File: files[0].Path}, Certainty: wire.FileOnly})
		case at < 0:
			return found
		}
		line := wire.SourceLine{File: files[at].Path, Line: call.Line}
		if found == nil {
			found = &wire.Source{At: line, Certainty: wire.Exact}
		} else {
			found.Chain[len(found.Chain)-1].At = &line
		}
		if within = functionAt(files[at], call.Line); within != "" {
			found.Chain = append(found.Chain, wire.Rendering{Component: within})
		}
	}
	if found == nil {
		return source.Node(root, node)
	}
	return found
}

// functionAt names the composable whose text has a line. The calls cannot say: a slot's content runs
// inside the composable that it was given to.
func functionAt(file checkout.File, line int) string {
	lines := strings.SplitAfterN(file.Text, "\n", line+1)
	return last(`\bfun\s+(?:<[^>]*>\s*)?(?:[\w.<>]+\.)?([A-Z]\w*|onCreate\w*)\s*\(`, strings.Join(lines[:min(line, len(lines))], ""))[1]
}
