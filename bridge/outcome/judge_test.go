package outcome

import (
	"fmt"
	"strings"
	"testing"

	"layoutdelta/bridge/wire"
)

// column is a page with one card of rows, each written "text@x,y". The first row named a is the note's.
func column(document, rows string) wire.Survey {
	s := wire.Survey{Document: document, Found: []wire.Sighting{{Spot: -1}}, Spots: []wire.Spot{{Ref: "card", Parent: -1, Kind: "div", Box: wire.Box{W: 500, H: 500}}}}
	for row := range strings.FieldsSeq(rows) {
		text, at, _ := strings.Cut(row, "@")
		box := wire.Box{W: 100, H: 20}
		_, _ = fmt.Sscanf(at, "%g,%g", &box.X, &box.Y)
		if text == "a" {
			s.Found[0].Spot = len(s.Spots)
		}
		s.Spots = append(s.Spots, wire.Spot{Ref: text, Kind: "p", Text: text, Box: box})
	}
	return s
}

func TestVerdicts(t *testing.T) {
	b, c := wire.Node{Ref: "b"}, wire.Node{Ref: "c"}
	down := func(dy float64) wire.Delta { return wire.Delta{Dy: dy} }
	leftToB := wire.Edit{Delta: wire.Delta{Dx: 40}, Snaps: []wire.Snap{{Edge: wire.Left, To: b, ToEdge: wire.Left}}}
	for name, test := range map[string]struct {
		edit  wire.Edit
		after string
		want  string
	}{
		"within a free drag's tolerance": {wire.Edit{Delta: down(13)}, "a@0,16 b@40,46 c@0,76", "matched "},
		"past it":                        {wire.Edit{Delta: down(11)}, "a@0,16 b@40,46 c@0,76", "differs "},
		"a nudge is exact":               {wire.Edit{Delta: down(13), Nudged: true}, "a@0,16 b@40,46 c@0,76", "differs "},
		"a small move left undone":       {wire.Edit{Delta: down(3)}, "a@0,0 b@40,30 c@0,60", "differs "},
		"a snapped edge is exact":        {leftToB, "a@37,0 b@40,30 c@0,60", "differs "},
		"edges that meet elsewhere":      {leftToB, "a@24,0 b@24,30 c@0,60", "matched edges"},
		"only the other one moved":       {leftToB, "a@0,0 b@0,30 c@0,60", "differs "},
		"reordered":                      {wire.Edit{Delta: down(45), After: &b, Before: &c}, "b@40,0 a@0,30 c@0,60", "matched order"},
		"reordered too far":              {wire.Edit{Delta: down(45), After: &b, Before: &c}, "b@40,0 c@0,30 a@0,60", "differs "},
		"half the way, past the last":    {wire.Edit{Delta: down(160), After: &c}, "a@0,80 b@40,30 c@0,60", "differs "},
		"reordered, far short of it":     {wire.Edit{Delta: down(300), After: &c}, "b@40,0 c@0,30 a@0,60", "differs "},
		"a small move made sideways":     {wire.Edit{Delta: down(4)}, "a@3,0 b@40,30 c@0,60", "differs "},
		"removed when asked to hide":     {wire.Edit{Hidden: true}, "b@40,0 c@0,30", "matched "},
		"a resize left undone":           {wire.Edit{Delta: wire.Delta{Dw: 50}}, "a@0,8 b@40,30 c@0,60", "differs "},
	} {
		pick := wire.Pick{Targets: []wire.Target{{Edit: &test.edit}}}
		got := Judge(pick, column("1", "a@0,0 b@40,30 c@0,60"), column("1", test.after))
		if text := fmt.Sprint(got.Verdict, " ", got.Targets[0].Basis); text != test.want {
			t.Errorf("%s: got %q, want %q", name, text, test.want)
		}
	}
}

func TestADiffGoesByContentNotByRefs(t *testing.T) {
	before, after := column("1", "a@0,0 b@0,30 c@0,60 d@0,90"), column("1", "b@0,0 c@0,30 d@0,45")
	// A framework with no keys keeps the first three elements, and gives them the others' text.
	for i, ref := range []string{"a", "b", "c"} {
		after.Spots[i+1].Ref = ref
	}
	before.Found, after.Found = nil, nil
	var got []string
	for _, e := range Diff(before, after) {
		got = append(got, fmt.Sprintf("%s %s %g +%d", e.Kind, e.Node.Text, e.Delta.Dy, e.Others))
	}
	if text, want := strings.Join(got, ", "), "overlaps c 0 +0, went a 0 +0, moved b -30 +1, moved d -45 +0"; text != want {
		t.Fatalf("got %q, want %q", text, want)
	}
}

func TestAPushFromAnotherNotesEditIsNoMiss(t *testing.T) {
	pick := wire.Pick{Targets: []wire.Target{{Edit: &wire.Edit{Delta: wire.Delta{Dx: 30}}}}}
	for after, want := range map[string]wire.Verdict{"b@0,20 a@30,50": wire.Matched, "b@0,20 a@15,50": wire.Differs, "b@0,0 a@30,50": wire.Differs} {
		if got := Judge(pick, column("1", "b@0,0 a@0,30"), column("1", after)).Verdict; got != want {
			t.Errorf("%s: got %s, want %s", after, got, want)
		}
	}
}

func TestLookalikesThatWentAreOneEffect(t *testing.T) {
	before, after := column("1", "a@0,0 x@0,30 x@0,60 y@0,90"), column("1", "a@0,0")
	before.Spots[3].Ref = "x2"
	if got := Diff(before, after); len(got) != 2 || got[0].Others != 1 || got[1].Node.Text != "y" {
		t.Errorf("got %+v", got)
	}
}
