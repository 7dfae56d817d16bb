package checkout

import (
	"bytes"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"
)

// maxFiles is how many source files of a project are known. Any more are left out.
const maxFiles = 200_000

const (
	extensions = " html htm xhtml js jsx mjs cjs ts tsx mts gjs gts vue svelte astro marko mdx md css scss sass less styl pcss" +
		" php erb haml slim pug ejs hbs handlebars mustache njk twig liquid jinja jinja2 j2 djhtml cshtml razor aspx" +
		" jsp ftl gohtml tmpl tpl templ heex eex ex go py rb rs cs java kt xml "
	// generated are folders that hold no one's source, whatever .gitignore says.
	generated = "/.git/node_modules/.next/.nuxt/.output/.svelte-kit/.angular/.astro/.gradle/.venv/.cache/"
)

func isSource(name string) bool {
	extension := strings.TrimPrefix(path.Ext(name), ".")
	if extension == "json" || extension == "yml" || extension == "yaml" {
		return IsCatalogue(name)
	}
	return strings.Contains(extensions, " "+extension+" ") && !strings.HasSuffix(name, ".min.js")
}

var catalogue = regexp.MustCompile(`(?i)(?:^|/)(?:locales?|i18n|langs?|translations?|messages)[/.]`)

// IsCatalogue reports whether a path is one where an app keeps its translations.
func IsCatalogue(name string) bool { return catalogue.MatchString(name) }

// listing is a project's source files at one moment. It never changes.
type listing struct {
	at    time.Time
	files []string
	// byName gives the files that have a name, in whatever folder.
	byName func() map[string][]string
}

// list returns a listing that is no older than since.
func (m *memory) list(since time.Time) *listing {
	if known := m.listing.Load(); known != nil && !known.at.Before(since) {
		return known
	}
	m.walking.Lock()
	defer m.walking.Unlock()
	if known := m.listing.Load(); known != nil && !known.at.Before(since) {
		return known
	}
	l := &listing{at: time.Now()}
	w := walker{root: m.root, spare: make(chan struct{}, runtime.GOMAXPROCS(0))}
	w.visit("", readPatterns(nil, "", filepath.Join(m.root, ".git", "info", "exclude")))
	w.running.Wait()
	// With the folders in order, little is left to sort.
	slices.SortFunc(w.folders, func(a, b []string) int { return strings.Compare(a[0], b[0]) })
	l.files = slices.Concat(w.folders...)
	slices.Sort(l.files)
	l.byName = sync.OnceValue(func() map[string][]string {
		byName := make(map[string][]string, len(l.files))
		for _, name := range l.files {
			byName[path.Base(name)] = append(byName[path.Base(name)], name)
		}
		return byName
	})
	m.listing.Store(l)
	return l
}

type walker struct {
	root    string
	spare   chan struct{}
	running sync.WaitGroup

	mu sync.Mutex // guards the fields below
	// folders has the files of each folder that has any, and count is how many those are.
	folders [][]string
	count   int
}

// visit lists a folder, which is "" or ends in a slash. It follows no symbolic link.
func (w *walker) visit(folder string, ignored patterns) {
	dir := filepath.Join(w.root, filepath.FromSlash(folder))
	entries, _ := os.ReadDir(dir) // a folder that cannot be read has no sources
	for _, entry := range entries {
		if !entry.Type().IsRegular() {
			continue
		} else if entry.Name() == ".gitignore" {
			ignored = readPatterns(ignored, folder, filepath.Join(dir, entry.Name()))
		} else if entry.Name() == ".git" && folder != "" && isWorktree(dir) {
			return
		}
	}
	files, folders := make([]string, 0, len(entries)), []string(nil)
	for _, entry := range entries {
		name := folder + entry.Name()
		if entry.IsDir() && !strings.Contains(generated, "/"+entry.Name()+"/") && !ignored.match(name, true) {
			folders = append(folders, name+"/")
		} else if entry.Type().IsRegular() && isSource(name) && !ignored.match(name, false) {
			files = append(files, name)
		}
	}
	if !w.add(files) {
		return
	}
	for _, inner := range folders {
		select {
		case w.spare <- struct{}{}:
			w.running.Go(func() {
				w.visit(inner, ignored)
				<-w.spare
			})
		default:
			w.visit(inner, ignored)
		}
	}
}

// add reports whether there is room for more.
func (w *walker) add(files []string) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if files = files[:min(len(files), maxFiles-w.count)]; len(files) > 0 {
		w.folders, w.count = append(w.folders, files), w.count+len(files)
	}
	return w.count < maxFiles
}

// isWorktree tells another copy of a project from a submodule, which is a part of it.
func isWorktree(dir string) bool {
	link, _ := os.ReadFile(filepath.Join(dir, ".git"))
	return path.Base(path.Dir(string(bytes.TrimSpace(link)))) == "worktrees"
}
