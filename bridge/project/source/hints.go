package source

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"sync"
	"time"

	"layoutdelta/bridge/project/checkout"
	"layoutdelta/bridge/project/devserver"
	"layoutdelta/bridge/project/markup"
	"layoutdelta/bridge/wire"
)

const (
	maxHints = 24
	// maxChain is how many components above an element are named.
	maxChain = 3
	// preamble is how many lines Vite's React plugin 4 puts before a file ahead of numbering its tags.
	preamble = 19
)

// hints returns the page's hints, with places in scripts turned into places in files.
func (f *finder) hints() []wire.Hint {
	hints := slices.Clone(f.clues.Hints[:min(len(f.clues.Hints), maxHints)])
	if f.clues.Annotated && (len(hints) == 0 || hints[0].Around) {
		if annotated := f.annotation(); annotated != nil {
			return annotated
		}
	}
	var mapping sync.WaitGroup
	for i := range hints {
		if h := &hints[i]; h.Script != "" {
			mapping.Go(func() {
				at, _ := f.original(h.Script, h.Line, h.Column)
				h.File, h.Line, h.Column = at.File, at.Line, at.Column
			})
		}
	}
	mapping.Wait()
	return hints
}

// original maps a place in a script. When it cannot, it gives the script as a file with no line.
func (f *finder) original(script string, line, column int) (devserver.Position, error) {
	unmapped := devserver.Position{File: devserver.Unwrap(script)}
	if checkout.Package(unmapped.File) != "" {
		return unmapped, nil
	}
	sourceMap, err := f.server.ScriptMap(f.ctx, script)
	if err != nil {
		return unmapped, err
	} else if at, found := sourceMap.Original(line, column); found {
		return at, nil
	}
	return unmapped, nil
}

// element finds the element's own line, else the line of the project that has a library make it.
func (f *finder) element() *wire.Source {
	hints := f.hints()
	if source := f.inserted(hints); source != nil {
		return source
	} else if len(hints) > 0 && hints[0].Around {
		hints = nil
	}
	source := f.follow(hints)
	// With a hint the project has not been searched, and a doubt is not worth the wait for that.
	if source == nil || len(hints) == 0 && len(source.Others) > 0 {
		if f.keys = f.translationKeys(f.clues.Element.Text); len(f.keys) > 0 {
			return f.follow(hints)
		}
	}
	return source
}

func (f *finder) follow(hints []wire.Hint) *wire.Source {
	var inFile *wire.Source
	inLibraries := true
	for i, h := range hints {
		found := f.check(h, true)
		if found.certainty != "" {
			if better, at := f.inCallback(hints, i, found); better.certainty != "" {
				found, i = better, at
			}
			source := f.source(found)
			source.Chain = f.chain(hints[i:])
			if !inLibraries {
				source.Certainty = wire.Fitted // what was passed over may be the project's own code
			}
			return source
		} else if found.at.File != "" {
			// The project has the file and the file lacks the tag, so what is further out is no better.
			inFile = &wire.Source{At: found.at, Certainty: wire.FileOnly}
			break
		}
		inLibraries = inLibraries && checkout.Package(h.File) != ""
	}
	if found := f.search(); found.certainty != "" {
		return f.source(found)
	}
	return inFile
}

// chain names the component that has the first hint's line, and those of the project above it.
func (f *finder) chain(hints []wire.Hint) (chain []wire.Rendering) {
	for i, h := range hints {
		link := wire.Rendering{Component: h.Owner}
		if i+1 < len(hints) && hints[i+1].Component != nil {
			link.Component = cmp.Or(link.Component, hints[i+1].Component.Tag)
			if found := f.check(hints[i+1], false); found.certainty != "" {
				link.At = &found.at
			}
		}
		if link.Component != "" && (i == 0 || link.At != nil) {
			if chain = append(chain, link); len(chain) == maxChain {
				break
			}
		}
	}
	return chain
}

func (f *finder) source(found verdict) *wire.Source {
	source := &wire.Source{At: found.at, Certainty: found.certainty, Others: found.others}
	if found.tag != nil {
		repeat := found.tag.Repeated(f.clues.Repeats)
		source.Item, source.Items = repeat.Item, repeat.Items
		if !found.tag.Is(f.clues.Element.Tag) {
			source.Via = found.tag.Name
		}
	}
	return source
}

var templateURL = regexp.MustCompile(`templateUrl:\s*["'](.+?)["']`)

// check holds a hint against the disk. leads says that what it describes made the element. With no
// certainty in the verdict, the project may still have the file.
func (f *finder) check(h wire.Hint, leads bool) verdict {
	if checkout.Package(h.File) != "" {
		return verdict{}
	}
	files := f.read(h.File)
	if len(files) == 0 {
		return f.searchOwner(wire.Hint{Owner: h.Owner, Component: h.Component, Nest: h.Nest}, leads)
	}
	var all []candidate
	for _, file := range files {
		all = append(all, f.weigh(file, h, leads)...)
		if path.Ext(file.Path) != ".ts" || h.Line != 0 {
			continue
		}
		// Angular names a component's class, whose template may be in a file of its own.
		for _, found := range templateURL.FindAllStringSubmatch(file.Text, maxNamesakes) {
			for _, template := range f.read(path.Join(f.root, path.Dir(file.Path), found[1])) {
				all = append(all, f.weigh(template, h, leads)...)
			}
		}
	}
	if all = rank(all); len(all) > 0 && (all[0].total() > 0 || !all[0].Conflict && all[0].total()+all[0].misplaced > -1) {
		return judge(all)
	}
	// Code with no tags, such as createElement("div"), still names the element on its line.
	line, _ := files[0].Line(h.Line)
	if h.Component == nil && len(files) == 1 && hasWord(line, f.clues.Element.Tag) {
		return verdict{at: wire.SourceLine{File: files[0].Path, Line: h.Line}, certainty: wire.Fitted}
	}
	return verdict{at: wire.SourceLine{File: files[0].Path}}
}

// weigh returns a file's candidates, with what the hint says for each.
func (f *finder) weigh(file checkout.File, h wire.Hint, leads bool) []candidate {
	// Most frameworks keep the places from before a hot reload, so an edit casts doubt on every hint.
	edited := file.Changed.After(time.UnixMilli(f.clues.LoadedAt))
	all := f.candidates(file, h, leads)
	pushed := func(c candidate) bool { return h.Shifted && c.tag.Line == h.Line-preamble && c.tag.Column == h.Column }
	mayBePushed := slices.ContainsFunc(all, func(c candidate) bool { return pushed(c) && !c.Conflict })
	for i := range all {
		c := &all[i]
		c.hinted = isAt(c.tag, h) && (!h.Shifted || c.tag.Column == h.Column)
		c.doubted = edited || h.Shifted
		switch {
		// A renewed place is old only if the update has not come. A tag that fits better is then named too.
		case c.hinted && !c.Conflict && (!c.doubted || h.Renewed && c.tag.Column == h.Column):
			c.bonus += 100
		case c.hinted, pushed(*c):
			c.bonus += 1.5
		}
		if h.Column != 0 && c.tag.Column == h.Column {
			c.bonus++
		}
		c.hinted = c.hinted && !mayBePushed && (c.named || !c.doubted && h.Component != nil)
	}
	return all
}

// isAt reports whether a hint names a tag's line. Some tools name the line on which it ends.
func isAt(tag *markup.Tag, h wire.Hint) bool {
	return h.Line == tag.Line || h.Line == tag.EndLine && h.Column == 0
}
