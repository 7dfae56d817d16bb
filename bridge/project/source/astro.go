package source

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"layoutdelta/bridge/project/checkout"
	"layoutdelta/bridge/wire"
)

const (
	astroFile = "data-astro-source-file"
	astroLine = "data-astro-source-loc"
)

// annotation reads Astro's attributes from the page as it is served, since its toolbar removes them.
func (f *finder) annotation() []wire.Hint {
	page, err := f.server.Get(f.ctx, f.clues.Page, "text/html")
	if err != nil {
		return nil
	}
	found := rank(f.candidates(checkout.File{Text: page}, wire.Hint{}, true))
	if len(found) == 0 || found[0].Conflict || found[0].tag.Attr(astroFile) == "" {
		return nil
	}
	own := found[0].tag
	hints := []wire.Hint{astroHint(own.Attr(astroFile))}
	// Twins in the page that come from different lines leave only the file.
	if !slices.ContainsFunc(found, func(c candidate) bool {
		return c.Points == found[0].Points && c.tag.Attr(astroLine) != own.Attr(astroLine)
	}) {
		line, _, _ := strings.Cut(own.Attr(astroLine), ":")
		hints[0].Line, _ = strconv.Atoi(line)
	}
	// Astro records no call sites. A component is used by the nearest file around it that has its tag.
	tried := []string{"", hints[0].File}
	for above := own.Parent(); above != nil && len(tried) < maxHints; above = above.Parent() {
		if caller := astroHint(above.Attr(astroFile)); !slices.Contains(tried, caller.File) {
			tried = append(tried, caller.File)
			caller.Component = &wire.Markup{Tag: hints[len(hints)-1].Owner}
			if call := f.check(caller, false); call.certainty != "" && len(call.others) == 0 {
				hints = append(hints, caller)
			}
		}
	}
	return hints
}

func astroHint(file string) wire.Hint {
	return wire.Hint{File: file, Owner: strings.TrimSuffix(path.Base(checkout.Clean(file)), ".astro")}
}
