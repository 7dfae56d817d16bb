package styles

import (
	"bytes"
	"iter"
	"regexp"
)

var templateTag = regexp.MustCompile(`(?:css|styles:\s*\[?\s*)$`)

// embedded gives the start and the end of each style element's and tagged template's content.
// One pattern over the whole text would take longer than all the rest of a lookup.
func embedded(text string) iter.Seq2[int, int] {
	const tagReach = 60
	lower := []byte(text)
	for i, b := range lower {
		if 'A' <= b && b <= 'Z' {
			lower[i] += 'a' - 'A'
		}
	}
	past := func(at int, mark string) int { return at + bytes.Index(lower[at:], []byte(mark)) + len(mark) }
	lastStyleEnd, lastTick := bytes.LastIndex(lower, []byte("</style")), bytes.LastIndexByte(lower, '`')
	lastOpening := bytes.LastIndexByte(lower[:max(0, lastStyleEnd)], '>')
	return func(yield func(start, end int) bool) {
		for at := 0; at < len(lower); {
			start, closer := at+1, "`"
			if at < lastOpening && bytes.HasPrefix(lower[at:], []byte("<style")) {
				start, closer = past(at, ">"), "</style"
			} else if lower[at] != '`' || at == lastTick || !templateTag.Match(lower[max(0, at-tagReach):at]) {
				at++
				continue
			}
			if at = past(start, closer); !yield(start, at-len(closer)) {
				return
			}
		}
	}
}
