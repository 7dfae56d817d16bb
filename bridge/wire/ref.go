package wire

import (
	"regexp"
	"strconv"
	"sync"
)

var pageRef = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:f(\d+))?e\d+$`) })

// FrameOfRef reports whether a selector is the ref of an element in a web page, and if so in which frame.
func FrameOfRef(selector string) (frame int, isRef bool) {
	parts := pageRef().FindStringSubmatch(selector)
	if parts != nil {
		frame, _ = strconv.Atoi(parts[1]) // the top frame's refs have no number
	}
	return frame, parts != nil
}
