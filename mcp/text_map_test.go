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

func TestALabelFoldsWithItsOwnFieldAndACoverIsNamed(t *testing.T) {
	var items []wire.Item
	for i, label := range []string{"Name", "Street", "Town", "Country"} {
		x := float64(i * 400)
		items = append(items,
			wire.Item{Role: "text", Name: label, Box: wire.Box{X: x, W: 30, H: 60}},
			wire.Item{Role: "textbox", Ref: fmt.Sprint("e", i), Box: wire.Box{X: x + 290, W: 100, H: 30}})
	}
	mask := wire.Node{Ref: "e9", Kind: "div", Anchors: wire.Anchors{Class: "mask"}, Box: wire.Box{W: 80, H: 40}}
	items = append(items, wire.Item{Role: "button", Ref: "e5", Obstacle: &wire.Obstacle{Kind: wire.Covered, By: &mask}})
	var out report
	writeMap(&out, wire.MapQuery{}, wire.PageMap{Items: items})
	for _, want := range []string{"\n \"Street\", e1\n", "\ne9 is div.mask 80x40 @ 0,0\n"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("%q is not in\n%s", want, &out)
		}
	}
}

func TestWhatCoversWholeRowsIsSaidOnce(t *testing.T) {
	mask := wire.Node{Ref: "e9", Kind: "dialog", Anchors: wire.Anchors{Class: "backdrop:bg-black/50 modal"}}
	var items []wire.Item
	for i := range 6 {
		items = append(items, wire.Item{
			Role: []string{"checkbox", "button"}[i%2], Ref: fmt.Sprint("e", i),
			Box:      wire.Box{X: float64(i % 2 * 20), Y: float64(i / 2 * 50), W: 20, H: 20},
			Obstacle: &wire.Obstacle{Kind: wire.Covered, By: &mask},
		})
	}
	var out report
	writeMap(&out, wire.MapQuery{}, wire.PageMap{Items: items})
	for _, want := range []string{"\n3 rows of checkbox, button; first 40x20 @ 0,0; all covered by e9\n", "\ne9 is dialog.modal "} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %q in %s", want, out.String())
		}
	}
}
