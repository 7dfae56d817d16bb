package source

import (
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"

	"layoutdelta/bridge/project/checkout"
	"layoutdelta/bridge/project/devserver"
	"layoutdelta/bridge/project/styles"
	"layoutdelta/bridge/wire"
)

const (
	maxRules = 32
	tailwind = "tailwind"
)

// servedFile is the file that an address would be on a plain file server.
func servedFile(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	} else if path.Ext(u.Path) == "" {
		return path.Join("/", u.Path, "index.html")
	}
	return u.Path
}

// sheet is one of the page's style sheets. Its parts are read when a rule first needs them.
type sheet struct {
	wire.SheetClue
	mapped func() (styles.Sheet, *devserver.Map)
	own    func() []scanned
}

type scanned struct {
	styles.Sheet
	checkout.File
}

func scanAll(files []checkout.File) (all []scanned) {
	for _, file := range files {
		all = append(all, scanned{styles.Scan(file.Path, file.Text), file})
	}
	return all
}

func (f *finder) sheet(clue wire.SheetClue) sheet {
	address := clue.URL
	if clue.File != "" {
		address = checkout.Clean(clue.File)
	} else if clue.URL != "" {
		clue.File = servedFile(clue.URL)
	} else {
		clue.File = servedFile(f.clues.Page)
	}
	return sheet{
		SheetClue: clue,
		own:       sync.OnceValue(func() []scanned { return scanAll(f.read(clue.File)) }),
		mapped: sync.OnceValues(func() (styles.Sheet, *devserver.Map) {
			text := clue.Text
			if text == "" && clue.URL != "" {
				text, _ = f.server.Get(f.ctx, clue.URL, "text/css") // without it there is no map
			}
			sourceMap, err := f.server.MapOf(f.ctx, text, address)
			if err != nil {
				return styles.Sheet{}, nil
			}
			return styles.Scan(".css", text), sourceMap
		}),
	}
}

func (f *finder) rules() []wire.Rule {
	var sheets []sheet
	for _, clue := range f.clues.Sheets {
		sheets = append(sheets, f.sheet(clue))
	}
	rules := make([]wire.Rule, min(len(f.clues.Rules), maxRules))
	var placing sync.WaitGroup
	for i := range rules {
		clue := f.clues.Rules[i]
		rules[i] = clue.Rule
		rules[i].At, rules[i].Maker, rules[i].Selector = nil, "", styles.Written(clue.Rule.Selector)
		if clue.Rule.Selector != "" && clue.Sheet >= 0 && clue.Sheet < len(sheets) {
			placing.Go(func() { rules[i].At, rules[i].Maker = f.place(clue.Rule, sheets[clue.Sheet]) })
		}
	}
	placing.Wait()
	return rules
}

// place returns a rule's line, else what made it: through the sheet's map, else in the sheet's own
// file, else wherever the project has it, since bundlers inline imports and leave no trace.
func (f *finder) place(rule wire.Rule, in sheet) (*wire.SourceLine, string) {
	utility := in.Maker == tailwind && slices.Contains(rule.Within, "@layer utilities")
	if name := checkout.Package(in.File); name != "" {
		return nil, name
	} else if f.root == "" || in.Maker != "" && in.Maker != tailwind {
		return nil, in.Maker
	} else if !utility {
		if at, name := f.throughMap(rule, in); at != nil || name != "" {
			return at, name
		}
	}
	var best styles.Found
	var at *wire.SourceLine
	// tied says that another file has the rule just as well, so that nothing tells which the page loaded.
	tied := false
	// The page's own file is no likelier than another to have written a shadow tree's style.
	shadowed := in.Host != "" && in.URL == ""
	consider := func(all []scanned, own bool, accept func(styles.Found) bool) {
		for _, one := range all {
			found, ok := one.Find(rule)
			if own && !shadowed || shadowed && defines(one.Text, in.Host) {
				found.Points++
			}
			if !ok || !accept(found) {
				continue
			} else if at == nil || found.Points > best.Points {
				best, at, tied = found, &wire.SourceLine{File: one.Path, Line: found.At.Line}, shadowed && found.Twice
			} else if found.Points == best.Points && one.Path != at.File {
				tied = true
			}
		}
	}
	consider(in.own(), true, func(found styles.Found) bool { return found.Declared || found.Includes })
	built := at != nil && aside.MatchString(at.File)
	if built {
		best.Points = 0 // any source of the bundle is a better answer
	}
	if (!best.Literal || built || shadowed) && !utility {
		query := checkout.Query{Terms: append(styles.Terms(rule), in.Host), Accept: func(name string) bool { return !aside.MatchString(name) }}
		f.files.Search(query, func(files []checkout.File) bool {
			consider(scanAll(files), false, func(found styles.Found) bool {
				return found.Literal || in.Maker == "" && (found.Declared || found.Includes)
			})
			return at != nil
		})
	}
	if at == nil || tied {
		return nil, in.Maker
	}
	return at, ""
}

// defines reports whether code has a custom element's name as a string, as the code that defines it does.
func defines(code, tag string) bool {
	return strings.Contains(tag, "-") && (strings.Contains(code, `"`+tag+`"`) || strings.Contains(code, "'"+tag+"'"))
}

func (f *finder) throughMap(rule wire.Rule, in sheet) (at *wire.SourceLine, inPackage string) {
	served, sourceMap := in.mapped()
	found, ok := served.Find(rule)
	if !ok {
		return nil, ""
	}
	original, ok := sourceMap.Original(found.At.Line, found.At.Column)
	if !ok {
		return nil, ""
	}
	for _, file := range f.read(original.File) {
		line, _ := file.Line(original.Line)
		if slices.ContainsFunc(rule.Declarations, func(d wire.Declaration) bool {
			family, _, _ := strings.Cut(d.Property, "-")
			return strings.Contains(line, family)
		}) {
			return &wire.SourceLine{File: file.Path, Line: original.Line}, ""
		}
	}
	return nil, checkout.Package(original.File)
}
