package styles

import (
	"slices"
	"testing"
)

func TestEmbeddedStylesAreFoundAndUnclosedOnesAreNot(t *testing.T) {
	for text, want := range map[string][]string{
		"İ<STYLE lang=scss>a{}</Style><p>b{}</p><style></style>": {"a{}", ""},
		"css`a{}`; html`b{}`; styles: [\n  `c{}`]":               {"a{}", "c{}"},
		"<style>a{content:'css`'}</style> `":                     {"a{content:'css`'}"},
		"const tag = '<style>'; css`a{}`":                        {"a{}"},
		"<style </style css`a{}":                                 nil,
	} {
		var got []string
		for start, end := range embedded(text) {
			got = append(got, text[start:end])
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
