package devserver

import "testing"

func FuzzAMapNamesALineThatAFileCouldHave(f *testing.F) {
	f.Add(`{"sources":["a.js"],"mappings":"AAAA,IAAI;AACA"}`, 2, 1)
	f.Add(`{"sections":[{"offset":{"line":1,"column":4},"map":{"sourceRoot":"/","sources":["b.js"],"mappings":"AAgBC"}}]}`, 2, 9)
	f.Add(`{"sources":["a.js"],"mappings":"AAFF"}`, 1, 1)
	f.Fuzz(func(t *testing.T, text string, line, column int) {
		m, err := parse(text, "http://localhost/a.js")
		if at, found := m.Original(line, column); err == nil && found && (at.Line < 1 || at.Column < 1) {
			t.Fatalf("got %+v", at)
		}
	})
}
