package checkout

import (
	"os"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// pattern is a line of a .gitignore in folder.
type pattern struct {
	folder, glob                  string
	negated, anchored, onlyFolder bool
	// ending is the glob's literal end, and part its longest literal word. They turn most names away
	// before the glob is tried.
	ending, part string
}

// patterns are those that apply in one folder, outermost first.
type patterns []pattern

// readPatterns returns outer and the patterns of file, which need not exist.
func readPatterns(outer patterns, folder, file string) patterns {
	text, _ := os.ReadFile(file)
	all := slices.Clone(outer)
	for line := range strings.Lines(strings.TrimPrefix(string(text), "\ufeff")) {
		if line = strings.TrimRight(line, " \r\n"); line == "" || line[0] == '#' {
			continue
		}
		p := pattern{folder: folder}
		line, p.negated = strings.CutPrefix(line, "!")
		line, p.onlyFolder = strings.CutSuffix(line, "/")
		p.anchored = strings.Contains(line, "/")
		// Git has no alternatives in braces, and "a/**" is what is in a, without a itself.
		p.glob = strings.NewReplacer("{", `\{`, "}", `\}`).Replace(strings.TrimPrefix(line, "/"))
		if strings.HasSuffix(p.glob, "/**") {
			p.glob += "/*"
		}
		p.ending = p.glob[strings.LastIndexAny(p.glob, `*?]\/`)+1:]
		plain := p.glob[:strings.IndexAny(p.glob+`[`, `[\`)]
		for word := range strings.FieldsFuncSeq(plain, func(r rune) bool { return strings.ContainsRune("*?/", r) }) {
			if len(word) > len(p.part) {
				p.part = word
			}
		}
		all = append(all, p)
	}
	return all
}

func (all patterns) match(name string, isFolder bool) bool {
	for i := len(all) - 1; i >= 0; i-- {
		p := &all[i]
		if p.onlyFolder && !isFolder || !strings.HasSuffix(name, p.ending) || !strings.Contains(name, p.part) {
			continue
		}
		subject := name[len(p.folder):]
		if !p.anchored {
			subject = path.Base(name)
		}
		if doublestar.MatchUnvalidated(p.glob, subject) {
			return !p.negated
		}
	}
	return false
}
