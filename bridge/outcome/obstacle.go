package outcome

import (
	"regexp"
	"strings"

	"layoutdelta/bridge/wire"
)

var query = regexp.MustCompile(`\?[^#]*`)

// Obstacle says why two surveys cannot be compared; "" if they can.
func Obstacle(before, after wire.Survey) wire.Reason {
	was, now := address(before.Page.URL), address(after.Page.URL)
	switch {
	case query.ReplaceAllString(was, "") != query.ReplaceAllString(now, ""), was != now && !saysTheSame(before, after):
		return wire.OtherPage
	case before.Page.Width != after.Page.Width || before.Page.Height != after.Page.Height:
		return wire.ViewportChanged
	}
	return ""
}

// address drops a fragment that only scrolls, and keeps one that a router reads.
func address(url string) string {
	plain, fragment, _ := strings.Cut(url, "#")
	if strings.HasPrefix(fragment, "/") || strings.HasPrefix(fragment, "!") {
		return url
	}
	return plain
}

// saysTheSame tells a query that holds a page's state from one that names another page: the nodes that
// were looked for are there with their words, and so are three in four of all texts.
func saysTheSame(before, after wire.Survey) bool {
	for i, was := range before.Found[:min(len(before.Found), len(after.Found))] {
		if now := after.Found[i]; was.Spot >= 0 && (now.Spot < 0 || now.Props["text"] != was.Props["text"]) {
			return false
		}
	}
	left, texts, kept := map[string]int{}, [2]int{}, 0
	for side, spots := range [2][]wire.Spot{before.Spots, after.Spots} {
		for _, spot := range spots {
			if spot.Text == "" {
				continue
			} else if texts[side]++; side == 0 {
				left[spot.Text]++
			} else if left[spot.Text]--; left[spot.Text] >= 0 {
				kept++
			}
		}
	}
	return 4*kept >= 3*max(texts[0], texts[1])
}
