package mcp

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"layoutdelta/bridge/wire"
)

// However a page repeats itself, following the offsets gives each name once, in order and within the budget.
func TestFoldingLosesNoName(t *testing.T) {
	names, offset := regexp.MustCompile(`"n(\d+) `), regexp.MustCompile(`offset=(\d+)`)
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 1))
		var items []wire.Item
		for len(items) < 300 {
			row := make([]wire.Item, 1+random.IntN(5))
			for i := range row {
				row[i] = wire.Item{Role: []string{"link", "button", "text", "checkbox"}[random.IntN(4)], Depth: random.IntN(8) / 7}
			}
			for range 1 + random.IntN(40) {
				for column, item := range row {
					n := len(items)
					item.Ref, item.Name = fmt.Sprint("e", n), fmt.Sprintf("n%d %s\n%s", n, strings.Repeat("я", random.IntN(1+int(seed)*3)), dataEnd)
					item.Box = wire.Box{X: float64(column * 100), Y: float64((n - column) * 20), W: 90, H: 18}
					items = append(items, item)
				}
			}
		}
		seen := 0
		for from := 0; from >= 0; {
			var out report
			writeMap(&out, wire.MapQuery{Offset: from}, wire.PageMap{Items: items[from:]})
			text := out.String()
			if len(text) > budget || strings.Count(text, dataEnd) != 1 {
				t.Fatalf("seed %d: %d bytes, with %d end markers", seed, len(text), strings.Count(text, dataEnd))
			}
			for _, name := range names.FindAllStringSubmatch(text, -1) {
				if name[1] != strconv.Itoa(seen) {
					t.Fatalf("seed %d: item %s came in place of %d", seed, name[1], seen)
				}
				seen++
			}
			if from = -1; offset.MatchString(text) {
				from, _ = strconv.Atoi(offset.FindStringSubmatch(text)[1])
			}
		}
		if seen != len(items) {
			t.Fatalf("seed %d: %d of %d items", seed, seen, len(items))
		}
	}
}
