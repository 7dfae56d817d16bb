package markup

import (
	"strings"
	"testing"

	"layoutdelta/bridge/wire"
)

func FuzzEveryTagIsOnItsLine(f *testing.F) {
	for _, seed := range []string{
		"<a b={<c d='>'/>}>x {y} <!-- <e> --></a>", "<a", "<a b=", "<a b=\"{", "</", "<style>", "a<b>\r\n<li><li>",
		"<%", "{<a>}</a>", "<a x={{\n<b/>}}\n/>", strings.Repeat("<a b=<?", 3000), strings.Repeat("<i>", 500),
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		lines := strings.Split(text, "\n")
		clues := wire.Clues{Element: wire.Markup{Tag: "a", Text: "x"}, Ancestors: []wire.Markup{{Tag: "a"}}, Children: []wire.Markup{{Tag: "b"}}}
		for _, tag := range Scan(text) {
			if !strings.Contains(lines[tag.Line-1], "<"+tag.Name) {
				t.Errorf("line %d has no <%s", tag.Line, tag.Name)
			}
			tag.Element(&clues)
			tag.Component(clues.Element, "x")
			tag.Repeated([]wire.Repeat{{Up: 2}})
		}
	})
}
