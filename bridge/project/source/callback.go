package source

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"layoutdelta/bridge/project/checkout"
	"layoutdelta/bridge/project/markup"
	"layoutdelta/bridge/wire"
)

// inCallback corrects what was found for the hint at index. React credits a tag in a render callback
// to the component that calls it, so a hint with no place may be written where that component is used.
// It returns the better line and the hint whose owner has it; no certainty if there is none.
func (f *finder) inCallback(hints []wire.Hint, index int, found verdict) (verdict, int) {
	if better := f.passedTo(hints[index], found, hints[:index], 0); better.certainty != "" || hints[index].File != "" {
		return better, index
	} else if index+1 == len(hints) {
		return verdict{}, index
	}
	caller := hints[index+1]
	return f.passedTo(caller, f.check(caller, false), hints[index:index+1], found.own+nearly), index + 1
}

// passedTo looks around a component's use for the first of some hints. Its tag must have more than
// floor points of its own.
func (f *finder) passedTo(h wire.Hint, use verdict, hints []wire.Hint, floor float64) verdict {
	// A compiler that gives one of the project's tags its line gives them all theirs.
	if use.tag == nil || h.Component == nil || h.Shifted || len(hints) == 0 {
		return verdict{}
	}
	file, _ := f.files.Read(use.at.File)
	// A component that passes its text and attributes on explains the element as well as a lookalike does.
	passedOn := use.tag.Element(&f.clues).Own
	for _, made := range hints {
		if made.File != "" {
			continue
		}
		all := slices.DeleteFunc(f.candidates(file, wire.Hint{Component: made.Component}, true), func(c candidate) bool {
			handed := isHanded(c.tag, use.tag) || isApart(c.tag, use.tag) && c.Points > convincing && c.Own > passedOn
			return !c.named || c.Conflict || c.Own <= floor || !handed
		})
		if len(all) > 0 {
			return judge(rank(all))
		}
		// A table's columns, for one, often have a file of their own.
		subject := cmp.Or(made.Component, &f.clues.Element)
		query := checkout.Query{Terms: append(terms(*subject), subject.Tag), Accept: importedBy(file)}
		if found := f.best(query, func(other checkout.File) []candidate {
			return slices.DeleteFunc(f.candidates(other, wire.Hint{Component: made.Component}, true), func(c candidate) bool {
				handed := !isComponent(c.tag.Owner) && hasWord(file.Text, c.tag.Owner)
				return !c.named || c.Conflict || c.Own <= max(floor, passedOn) || c.Points <= convincing || !handed
			})
		}); found.certainty != "" {
			return found
		}
	}
	return verdict{}
}

// isHanded reports whether a tag is written among the attributes or the children of another.
func isHanded(tag, to *markup.Tag) bool {
	for above := tag.Parent(); above != nil; above = above.Parent() {
		if above.Line == to.Line && above.Column == to.Column {
			return true
		}
	}
	return tag.Line <= to.EndLine && (tag.Line > to.Line || tag.Line == to.Line && tag.Column > to.Column && tag.Parent() == nil)
}

// isApart reports whether a tag is in markup of its own that is no other component's, as a table's
// columns are.
func isApart(tag, from *markup.Tag) bool {
	top := func(t *markup.Tag) [2]int {
		for t.Parent() != nil {
			t = t.Parent()
		}
		return [2]int{t.Line, t.Column}
	}
	return top(tag) != top(from) && (tag.Owner == from.Owner || !isComponent(tag.Owner))
}

func isComponent(owner string) bool {
	name := []rune(owner)
	return len(name) > 1 && unicode.IsUpper(name[0]) && slices.ContainsFunc(name, unicode.IsLower)
}

var imports = regexp.MustCompile(`\bfrom\s+["']([^"'\n]+)["']`)

// importedBy tells the files that one imports, by a relative path or by one whose first part is an alias.
func importedBy(file checkout.File) func(name string) bool {
	bare := func(name string) string {
		if slices.Contains([]string{".js", ".jsx", ".ts", ".tsx"}, path.Ext(name)) {
			name = strings.TrimSuffix(name, path.Ext(name))
		}
		return "/" + strings.TrimSuffix(name, "/index")
	}
	var whole, ends []string
	for _, found := range imports.FindAllStringSubmatch(file.Text, -1) {
		if strings.HasPrefix(found[1], ".") {
			whole = append(whole, bare(path.Join(path.Dir(file.Path), found[1])))
		} else if _, rest, aliased := strings.Cut(found[1], "/"); aliased {
			ends = append(ends, bare(rest))
		}
	}
	return func(name string) bool {
		name = bare(name)
		return slices.Contains(whole, name) || slices.ContainsFunc(ends, func(end string) bool { return strings.HasSuffix(name, end) })
	}
}
