package source

import (
	"slices"
	"strings"

	"layoutdelta/bridge/project/checkout"
	"layoutdelta/bridge/project/markup"
	"layoutdelta/bridge/wire"
)

const rawMark = "{@html"

// inserted finds the line that puts in an element which Svelte made from a string. No tag of the
// template is that element, however alike. One that has its very words may be the string, and is offered too.
func (f *finder) inserted(hints []wire.Hint) *wire.Source {
	if len(hints) == 0 || !hints[0].Renewed {
		return nil
	}
	for _, file := range f.read(hints[0].File) {
		line := rawLine(file, hints[0])
		if line == 0 {
			continue
		}
		source := &wire.Source{At: wire.SourceLine{File: file.Path, Line: line}, Certainty: wire.Fitted, Chain: f.chain(hints)}
		if written := f.search(); written.own > convincing && written.at != source.At {
			source.Others = []wire.SourceLine{written.at}
		}
		return source
	}
	return nil
}

// rawLine is the line of the {@html} that a hint names, or of the only one in the tag that it names; else 0.
func rawLine(file checkout.File, h wire.Hint) int {
	line, _ := file.Line(h.Line)
	tags := markup.Scan(file.Text)
	at := slices.IndexFunc(tags, func(tag *markup.Tag) bool { return tag.Line == h.Line && tag.Column == h.Column })
	if at < 0 && h.Column > 0 && strings.Contains(line, rawMark) {
		return h.Line
	} else if at < 0 || !h.Around || tags[at].HasAttr("use:") { // an action may have made the element
		return 0
	}
	raw := slices.DeleteFunc(slices.Clone(tags[at].Codes()), func(code string) bool {
		return !strings.HasPrefix(code, rawMark) && !strings.HasPrefix(code, "{@render")
	})
	if len(raw) != 1 || !strings.HasPrefix(raw[0], rawMark) {
		return 0
	}
	first, _, _ := strings.Cut(raw[0], "\n")
	number := 0
	for line := range strings.Lines(file.Text) {
		if number++; number >= h.Line && strings.Contains(line, first) {
			return number
		}
	}
	return 0
}
