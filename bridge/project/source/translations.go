package source

import (
	"regexp"
	"slices"

	"layoutdelta/bridge/project/checkout"
)

// maxKeys is how many keys one text may have and still say anything.
const maxKeys = 8

// translationKeys returns the keys under which the project's catalogues have a text, in any language.
// Of a key in a nested catalogue it gives the last part.
func (f *finder) translationKeys(text string) (keys []string) {
	entry, err := regexp.Compile(`(?m)([\w.-]+)['"]?\s*(?::|=>)\s*['"]?` + regexp.QuoteMeta(text) + `['"]?[ \t]*(?:[,}]|\r?$)`)
	if text == "" || err != nil {
		return nil
	}
	f.files.Search(checkout.Query{Required: text, Accept: checkout.IsCatalogue}, func(files []checkout.File) bool {
		for _, file := range files {
			for _, found := range entry.FindAllStringSubmatch(file.Text, maxKeys) {
				if !slices.Contains(keys, found[1]) && len(keys) < maxKeys {
					keys = append(keys, found[1])
				}
			}
		}
		return true // most projects have no catalogue, and need not be read again to learn that
	})
	return keys
}
