package screen

import (
	"fmt"
	"strings"
	"testing"

	"layoutdelta/bridge/wire"
)

func view(class, attrs string, top, bottom int, children ...string) string {
	return fmt.Sprintf(`<node class="android.widget.%s" package="app" %s bounds="[0,%d][720,%d]">%s</node>`, class, attrs, top, bottom, strings.Join(children, ""))
}

func build(t *testing.T, before *Screen, windows ...string) *Screen {
	t.Helper()
	reading, app, err := ReadDump([]byte(`<hierarchy rotation="0">`+strings.Join(windows, "")+"</hierarchy>UI hierchary dumped"), 720, 1280, 2)
	if err != nil {
		t.Fatal(err)
	}
	s, err := Build(reading, Origin{Package: app}, nil, before)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// list is a window with a row for each name, and a Delete button in each.
func list(names ...string) string {
	var rows []string
	for i, name := range names {
		top := 100 * i
		rows = append(rows, view("LinearLayout", "", top, top+100,
			view("TextView", `resource-id="app:id/name" text="`+name+`"`, top, top+50),
			view("Button", `resource-id="app:id/delete" text="Delete" clickable="true"`, top+50, top+100)))
	}
	return view("FrameLayout", "", 0, 1280, view("ListView", `scrollable="true"`, 0, 300, rows...))
}

func one(t *testing.T, s *Screen, selector string) *Node {
	t.Helper()
	n, err := s.One(selector)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func TestARowIsFoundAgainOrNotAtAll(t *testing.T) {
	for _, c := range []struct {
		before, after []string
		want          float64 // where the third row's button is then; -1 if nowhere
	}{
		{[]string{"a", "b", "c"}, []string{"c", "d", "e"}, 25},
		{[]string{"a", "b", "c"}, []string{"d", "e", "f"}, -1},
		{[]string{"a", "b", "c"}, []string{"a", "b"}, -1},
		{[]string{"x", "x", "x"}, []string{"x", "x", "x"}, 125},
		{[]string{"x", "x", "x"}, []string{"x", "x"}, -1},
	} {
		before := build(t, nil, list(c.before...))
		button, after := one(t, before, "LinearLayout:nth-of-type(3) > #delete"), build(t, before, list(c.after...))
		found := after.Find(wire.Locator{Keys: button.keys})
		byRef, err := after.One(button.Ref)
		if (found == nil) != (c.want < 0) || (found != nil && found.Box.Y != c.want) || byRef != found || (found == nil && !wire.Is(err, wire.StaleRef)) {
			t.Errorf("%v then %v: found %+v, by ref %+v", c.before, c.after, found, byRef)
		}
	}
}

func TestANodeWhoseTextWasEditedIsFoundByItsNeighbours(t *testing.T) {
	screen := func(price string) *Screen {
		return build(t, nil, view("FrameLayout", "", 0, 1280, view("TextView", `text="Pro"`, 0, 50), view("TextView", `text="`+price+`"`, 50, 100)))
	}
	if found := screen("$59").Find(wire.Locator{Keys: one(t, screen("$49"), `[text="$49"]`).keys}); found == nil || found.Text != "$59" {
		t.Errorf("found %+v", found)
	}
}

func TestEveryPathSelectsItsNodeAndBadSelectorsAreNamed(t *testing.T) {
	s := build(t, nil, list("a", "b", "c"))
	for _, n := range s.Nodes {
		if one(t, s, n.Anchors.Path) != n {
			t.Errorf("%q selects another", n.Anchors.Path)
		}
	}
	for selector, code := range map[string]wire.Code{"ListView Button": wire.Ambiguous, "ListView > Button": wire.NoMatch, "a:hover": wire.BadInput, "e999": wire.StaleRef} {
		if _, err := s.One(selector); !wire.Is(err, code) {
			t.Errorf("%s: %v", selector, err)
		}
	}
}

func TestAMapLeadsWithTheDialogWhichCoversTheRest(t *testing.T) {
	s := build(t, nil, list("a", "b", "c", "d"), view("FrameLayout", "", 140, 260,
		view("LinearLayout", `clickable="true"`, 140, 260, view("TextView", `text="Sure?"`, 140, 200))))
	pageMap, _ := s.Map(wire.MapQuery{})
	var got []string
	for _, item := range pageMap.Items {
		got = append(got, fmt.Sprintf("%d %s %s", item.Depth, item.Role, item.Name))
	}
	if want := "0 dialog ,1 button Sure?,0 list ,1 text a,1 button Delete,1 text b,1 button Delete,1 text c,1 button Delete"; strings.Join(got, ",") != want {
		t.Errorf("map: %q", got)
	}
	for row, want := range map[int]wire.Hindrance{1: "", 2: wire.Covered, 4: wire.OutOfView} {
		obstacle := s.Target(one(t, s, fmt.Sprintf("ListView > :nth-of-type(%d) Button", row))).Obstacle
		if (obstacle == nil) != (want == "") || (obstacle != nil && obstacle.Kind != want) {
			t.Errorf("row %d: %+v", row, obstacle)
		}
	}
	if found, _ := s.Search(wire.SearchQuery{Query: "sure button", Mode: wire.Semantic}); found.Matches[0].Item.Role != "button" || found.Matches[0].Item.Name != "Sure?" {
		t.Errorf("found %+v", found)
	}
}

func TestDumpsThatAreTurnedOddOrCutShort(t *testing.T) {
	whole := `<hierarchy rotation="1">` + view("TextView", `text="a&#0;b&#10;&lt;c&#55357;"`, 0, 10) + "</hierarchy>"
	if r, _, err := ReadDump([]byte(whole), 720, 1280, 2); err != nil || r.Width != 1280 || !strings.HasPrefix(r.Nodes[0].Text, "ab\n<c") {
		t.Errorf("got %+v, %v", r, err)
	}
	for end := range len(whole) {
		if _, _, err := ReadDump([]byte(whole[:end]), 720, 1280, 2); !wire.Is(err, wire.ScreenUnread) {
			t.Fatalf("cut at %d: %v", end, err)
		}
	}
}

func TestAScreenPastTheLimitsIsRefused(t *testing.T) {
	deep, wide := make([]Raw, maxDepth+1), make([]Raw, maxNodes+1)
	for i := range deep {
		deep[i].Parent = i - 1
	}
	wide[0].Parent = -1
	for _, nodes := range [][]Raw{deep, wide} {
		if _, err := Build(&Reading{Width: 1, Height: 1, Density: 1, Nodes: nodes}, Origin{}, nil, nil); !wire.Is(err, wire.TooLarge) {
			t.Errorf("%d nodes: %v", len(nodes), err)
		}
		if _, err := Build(&Reading{Width: 1, Height: 1, Density: 1, Nodes: nodes[:len(nodes)-1]}, Origin{}, nil, nil); err != nil {
			t.Errorf("%d nodes: %v", len(nodes)-1, err)
		}
	}
}

func TestBoxesLeaveOutLiveEditsAndASurveyGoesByFaces(t *testing.T) {
	s, err := Build(&Reading{Width: 720, Height: 1280, Density: 2, Nodes: []Raw{
		{Parent: -1, Box: [4]int{100, 100, 240, 100}, Face: &[4]int{100, 120, 240, 80}, Change: &Change{Dx: 60, Dw: 40}},
		{Parent: 0, Box: [4]int{116, 136, 20, 20}},
	}}, Origin{Package: "app"}, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	survey, _ := s.Survey(wire.SurveyQuery{})
	if got := fmt.Sprint(s.Nodes[0].Box, s.Nodes[0].Props, s.Nodes[1].Box, survey.Spots[0].Box); got != "{20 50 100 50} map[outer padding:10 0 0 0] {28 68 10 10} {20 60 100 40}" {
		t.Error(got)
	}
}
