package styles

import (
	"strings"
	"testing"
)

func FuzzEveryDeclarationIsOnItsLine(f *testing.F) {
	for _, seed := range []string{
		".a{b:c;\n&-d,e{f:url(;)}}", "a{b:'", "/*", "a{\\", "#{", "}}a:b", "<style>a{\nb:c}</style>css`d{e:f`", strings.Repeat("&&,a{", 100),
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		lines := strings.Split(text, "\n")
		for _, name := range []string{"a.css", "a.scss", "a.vue"} {
			for _, b := range Scan(name, text).blocks {
				for _, d := range b.declarations {
					if rest := lines[d.at.Line-1][d.at.Column-1:]; rest == "" || rest[0] <= ' ' {
						t.Errorf("%s: nothing starts at %v", name, d.at)
					}
				}
			}
		}
	})
}
