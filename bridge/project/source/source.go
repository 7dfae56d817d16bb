// Package source finds where an element, a CSS rule or a piece of script is written in a project.
// What a page reports is a hint: every answer has been checked against the files on disk.
package source

import (
	"context"
	"log"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"layoutdelta/bridge/project"
	"layoutdelta/bridge/project/checkout"
	"layoutdelta/bridge/project/devserver"
	"layoutdelta/bridge/session"
	"layoutdelta/bridge/wire"
)

// Witness is a session that can report clues, which every web page can.
type Witness interface {
	Clues(ctx context.Context, query wire.ClueQuery) (wire.Clues, error)
}

// Element looks up one element of a session in the project at root, which may be "" for none.
// It fails only if the element cannot be read.
func Element(ctx context.Context, s session.Session, root string, query wire.ClueQuery) (wire.Lookup, error) {
	if witness, ok := s.(Witness); ok {
		clues, err := witness.Clues(ctx, query)
		if err != nil {
			return wire.Lookup{}, err
		}
		return Find(ctx, root, clues), nil
	}
	tree, err := s.Tree(ctx, wire.SnapshotQuery{Selector: query.Selector})
	if err != nil || len(tree.Nodes) == 0 {
		return wire.Lookup{}, err
	}
	return wire.Lookup{Source: Node(root, tree.Nodes[0])}, nil
}

// Find follows a page's clues in the project at root.
func Find(ctx context.Context, root string, clues wire.Clues) wire.Lookup {
	f := newFinder(ctx, root, clues)
	lookup := wire.Lookup{Unread: clues.Unread}
	var rules sync.WaitGroup
	rules.Go(func() { lookup.Rules = orNone(f.rules) })
	if root != "" {
		lookup.Source = orNone(f.element)
	}
	rules.Wait()
	return lookup
}

// orNone keeps a fault in reading some file from ending the hub. A note is whole without its source,
// and one that is sent again would meet the same file.
func orNone[T any](find func() T) T {
	defer func() {
		if cause := recover(); cause != nil {
			log.Printf("a source lookup panicked: %v\n%s", cause, debug.Stack())
		}
	}()
	return find()
}

// Holder returns the one project among roots that has the line which the page names for an element;
// "" if none or several have it. A likeness found by searching is no proof, and does not count.
func Holder(ctx context.Context, roots []string, clues wire.Clues) string {
	server := devserver.Of(clues.Page)
	var holders []string
	for _, root := range roots {
		f := newFinder(ctx, root, clues)
		f.server = server
		for _, h := range f.hints() {
			if h.Around || len(f.read(h.File)) == 0 || f.check(h, true).certainty == "" {
				continue
			} else if _, inside := checkout.Inside(root, h.File); inside {
				return root
			}
			// A path that exists here is another checkout's, and not a container's.
			name := filepath.FromSlash(checkout.Clean(h.File))
			if _, err := os.Lstat(name); err != nil || !filepath.IsAbs(name) {
				holders = append(holders, root)
			}
			break
		}
	}
	if len(holders) == 1 {
		return holders[0]
	}
	return ""
}

// Current reports whether none of the files that a lookup names has changed since a time.
func Current(root string, lookup wire.Lookup, since time.Time) bool {
	var named []*wire.SourceLine
	if lookup.Source != nil {
		named = append(named, &lookup.Source.At)
		for _, link := range lookup.Source.Chain {
			named = append(named, link.At)
		}
	}
	for _, rule := range lookup.Rules {
		named = append(named, rule.At)
	}
	return !slices.ContainsFunc(named, func(at *wire.SourceLine) bool {
		if at == nil {
			return false
		}
		// A file's time comes from a coarser clock than ours.
		info, err := os.Lstat(filepath.Join(root, filepath.FromSlash(at.File)))
		return err != nil || info.ModTime().After(since.Add(-20*time.Millisecond))
	})
}

// finder is one lookup.
type finder struct {
	ctx    context.Context
	root   string
	clues  wire.Clues
	files  checkout.Checkout
	server *devserver.Server
	// serverDir is the folder in which the page's server runs, relative to root.
	serverDir func() string
	// keys are those of the element's text among the translations, once nothing else has decided.
	keys []string
}

func newFinder(ctx context.Context, root string, clues wire.Clues) *finder {
	return &finder{ctx: ctx, root: root, clues: clues, files: checkout.Open(root), server: devserver.Of(clues.Page), serverDir: sync.OnceValue(func() string {
		dir, inside := checkout.Inside(root, project.ServerDir(ctx, clues.Page))
		if !inside {
			return ""
		}
		return dir
	})}
}

// maxNamesakes is how many files one reported path is tried against.
const maxNamesakes = 16

// read returns the files that a reported path may mean. Where a monorepo has several, the server's
// own folder decides.
func (f *finder) read(reported string) (files []checkout.File) {
	if f.root == "" {
		return nil
	}
	names := f.files.Resolve(reported)
	if len(names) > 1 {
		if served := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !f.isServed(name) }); len(served) > 0 {
			names = served
		}
		// The shortest is the reported path itself, if that is relative to the server's folder.
		slices.SortStableFunc(names, func(a, b string) int { return len(a) - len(b) })
	}
	for _, name := range names[:min(len(names), maxNamesakes)] {
		if file, ok := f.files.Read(name); ok {
			files = append(files, file)
		}
	}
	return files
}

func (f *finder) isServed(name string) bool { return project.Holds(f.serverDir(), name) }
