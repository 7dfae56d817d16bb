package source

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"layoutdelta/bridge/project/checkout"
	"layoutdelta/bridge/project/markup"
	"layoutdelta/bridge/project/styles"
	"layoutdelta/bridge/wire"
)

// convincing is the points that a line needs when nothing but a search speaks for it.
const convincing = 3

// aside matches files that copy an app's markup without being the app.
var aside = regexp.MustCompile(`(?i)[._-](?:test|spec|stories|story)\.|(?:^|/)(?:tests?|__tests__|androidTest|e2e|fixtures|dist|build)/|\.md$`)

func holdsMarkup(name string) bool { return !styles.IsSheet(name) }

// best searches the project, and judges the candidates that in finds in its files.
func (f *finder) best(query checkout.Query, in func(checkout.File) []candidate) (found verdict) {
	f.files.Search(query, func(files []checkout.File) bool {
		var all []candidate
		for _, file := range files {
			for _, c := range in(file) {
				if aside.MatchString(file.Path) {
					c.bonus -= 4
				}
				all = append(all, c)
			}
		}
		if found = (verdict{}); len(rank(all)) == 0 {
			return false
		}
		// Between the apps of a monorepo, the one that is being served wins.
		if len(all) > 1 && f.clues.Page != "" && all[1].total() >= all[0].total()-nearly && topFolders(all[0]) != topFolders(all[1]) {
			for i := range all {
				if f.isServed(all[i].at.File) {
					all[i].bonus += 2 * nearly
				}
			}
		}
		found = judge(rank(all))
		return !all[0].Conflict
	})
	return found
}

func topFolders(c candidate) string {
	folders := strings.Split(path.Dir(c.at.File), "/")
	return path.Join(folders[:min(len(folders), 2)]...)
}

// search looks for an element that no hint has led to.
func (f *finder) search() verdict {
	element := f.clues.Element
	query := checkout.Query{Terms: slices.Concat(terms(element), f.keys, []string{element.Tag}), Accept: holdsMarkup}
	for _, relative := range slices.Concat(f.clues.Ancestors[:min(len(f.clues.Ancestors), 2)], f.clues.Children) {
		query.Terms = append(query.Terms, terms(relative)...)
	}
	fitting := func(file checkout.File) []candidate {
		return slices.DeleteFunc(f.candidates(file, wire.Hint{}, true), func(c candidate) bool { return c.Points < convincing })
	}
	// The pages of a plain site repeat each other, and the address says which one this is.
	var own []candidate
	for _, file := range f.read(servedFile(f.clues.Page)) {
		own = append(own, fitting(file)...)
	}
	if rank(own); len(own) > 0 && !own[0].Conflict && !aside.MatchString(own[0].at.File) {
		return judge(own)
	}
	found := f.best(query, fitting)
	if found.certainty != "" {
		return found
	}
	// Pug, Haml and hyperscript have no brackets, but keep an element's name and anchors on one line.
	anchors := []anchor{{element.Attrs["id"], 4}, {element.Attrs["data-testid"], 4}, {element.Text, 3}}
	for _, class := range markup.Classes(element.Attrs["class"]) {
		anchors = append(anchors, anchor{class, 2})
	}
	return f.best(query, func(file checkout.File) []candidate {
		indented := slices.Contains([]string{".pug", ".haml", ".slim"}, path.Ext(file.Path))
		return anchored(file, anchors, func(line string) bool {
			calls := strings.Contains(line, `("`+element.Tag+`"`) || strings.Contains(line, `('`+element.Tag+`'`)
			return isCode(line) && (indented || calls)
		})
	})
}

// searchOwner follows a hint that has only the name of the component in whose code the line is.
func (f *finder) searchOwner(h wire.Hint, leads bool) verdict {
	if h.Owner == "" {
		return verdict{}
	}
	subject := f.clues.Element
	if h.Component != nil {
		subject = *h.Component
	}
	query := checkout.Query{Terms: append(terms(subject), subject.Tag, "function "+h.Owner), Required: h.Owner, Accept: holdsMarkup}
	return f.best(query, func(file checkout.File) []candidate {
		return slices.DeleteFunc(f.candidates(file, h, leads), func(c candidate) bool {
			return c.tag.Owner != h.Owner || c.Conflict && c.Points < convincing
		})
	})
}

func terms(element wire.Markup) []string {
	classes := markup.Classes(element.Attrs["class"])
	all := append(classes[:min(len(classes), 6)], element.Text)
	for _, name := range []string{"id", "data-testid", "aria-label", "placeholder", "alt", "name", "href"} {
		all = append(all, element.Attrs[name])
	}
	return slices.DeleteFunc(all, func(term string) bool { return term == "" })
}

// anchor is a text to find on a line, and the points that it is worth.
type anchor struct {
	text   string
	points float64
}

// anchored returns the accepted lines of a file that hold enough anchors.
func anchored(file checkout.File, anchors []anchor, accept func(line string) bool) (all []candidate) {
	number := 0
	for line := range strings.Lines(file.Text) {
		number++
		c := candidate{at: wire.SourceLine{File: file.Path, Line: number}}
		for _, a := range anchors {
			if hasWord(line, a.text) {
				c.Points += a.points
			}
		}
		if c.Points >= convincing && accept(line) {
			all = append(all, c)
		}
	}
	return all
}

// hasWord reports whether line holds text other than as a part of a longer name.
func hasWord(line, text string) bool {
	continues := func(at int) bool {
		return at >= 0 && at < len(line) && (line[at]|0x20 >= 'a' && line[at]|0x20 <= 'z' || strings.IndexByte("0123456789_-", line[at]) >= 0)
	}
	for from := 0; text != ""; {
		at := strings.Index(line[from:], text)
		if at < 0 {
			break
		} else if from += at + 1; !continues(from-2) && !continues(from-1+len(text)) {
			return true
		}
	}
	return false
}
