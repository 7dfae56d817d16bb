package source

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"layoutdelta/bridge/wire"
)

type files map[string]string

func write(t *testing.T, root string, all files) string {
	t.Helper()
	for name, text := range all {
		name = filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			t.Fatal(err)
		} else if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func newProject(t *testing.T, all files) string { return write(t, t.TempDir(), all) }

// element takes attributes as pairs.
func element(tag, text string, attrs ...string) wire.Markup {
	m := wire.Markup{Tag: tag, Text: text, Attrs: map[string]string{}}
	for i := 0; i < len(attrs); i += 2 {
		m.Attrs[attrs[i]] = attrs[i+1]
	}
	return m
}

// loaded is a page that loaded after every file was written.
func loaded(subject wire.Markup, hints ...wire.Hint) wire.Clues {
	return wire.Clues{LoadedAt: time.Now().Add(time.Hour).UnixMilli(), Element: subject, Hints: hints}
}

func describe(source *wire.Source) string {
	if source == nil {
		return "unknown"
	}
	text := fmt.Sprintf("%s:%d %s", source.At.File, source.At.Line, source.Certainty)
	if source.Via != "" {
		text += " via " + source.Via
	}
	for _, other := range source.Others {
		text += fmt.Sprintf(" or %s:%d", other.File, other.Line)
	}
	return text
}

func expect(t *testing.T, root string, clues wire.Clues, want string) {
	t.Helper()
	if got := describe(Find(t.Context(), root, clues).Source); got != want {
		t.Errorf("%+v: got %s, want %s", clues.Hints, got, want)
	}
}

const plan = `export function Plan({ note }) {
  return (
    <div className="plan">
      <p className="price">$49</p>
      <p className="terms">Billed yearly</p>
      <p>{note}</p>
    </div>
  );
}
`

var price = element("p", "$49", "class", "price")

func TestEveryFormOfPathLeadsToTheFile(t *testing.T) {
	root := newProject(t, files{"apps/web/src/Plan.jsx": plan, "packages/ui/Plan.jsx": "\n" + plan})
	for _, reported := range []string{
		root + "/apps/web/src/Plan.jsx", "file://" + root + "/apps/web/src/Plan.jsx", "/@fs" + root + "/apps/web/src/Plan.jsx",
		"src/Plan.jsx", "/src/Plan.jsx?t=17", "http://localhost:5173/src/Plan.jsx", "/app/src/Plan.jsx",
		`C:\Users\Ann\shop\apps\web\src\Plan.jsx`, "file:///C:/my%20shop/src/Plan.jsx",
		"webpack://_N_E/./src/Plan.jsx", "webpack-internal:///(app-pages-browser)/./src/Plan.jsx", "turbopack:///[project]/apps/web/src/Plan.jsx",
	} {
		expect(t, root, loaded(price, wire.Hint{File: reported, Line: 4}), "apps/web/src/Plan.jsx:4 exact")
	}
}

func TestEncodingsAndNamesChangeNothing(t *testing.T) {
	for name, text := range (files{
		"src/Plan.jsx": strings.ReplaceAll(plan, "\n", "\r\n"), "src/My Plan.jsx": "\ufeff" + plan, "исходники/План.jsx": plan,
	}) {
		root := newProject(t, files{name: text})
		expect(t, root, loaded(price, wire.Hint{File: "/app/" + name, Line: 4, Column: 7}), name+":4 exact")
		expect(t, root, loaded(price, wire.Hint{Owner: "Plan"}), name+":4 matched")
		expect(t, root, loaded(price), name+":4 matched")
	}
}

func TestAWrongHintIsNeverExact(t *testing.T) {
	root := newProject(t, files{"Plan.jsx": plan})
	for _, line := range []int{0, 1, 3, 5, 6, 23, 4000} {
		clues := loaded(price, wire.Hint{File: "Plan.jsx", Line: line, Column: 7})
		clues.LoadedAt = 0
		expect(t, root, clues, "Plan.jsx:4 matched")
	}
	expect(t, root, loaded(price, wire.Hint{File: "Plan.jsx", Line: 5}), "Plan.jsx:4 matched")
	expect(t, root, loaded(element("table", ""), wire.Hint{File: "Plan.jsx", Line: 4}), "Plan.jsx:0 file")
}

func TestTwinsAreExactOnlyWhileTheNumbersCanBeTrusted(t *testing.T) {
	root := newProject(t, files{"a.jsx": "<hr />" + strings.Repeat("\n", 19) + "<hr />"})
	hint := wire.Hint{File: "a.jsx", Line: 20, Column: 1}
	clues := loaded(element("hr", ""), hint)
	expect(t, root, clues, "a.jsx:20 exact")
	clues.LoadedAt = 0
	expect(t, root, clues, "a.jsx:20 matched")
	hint.Shifted = true
	expect(t, root, loaded(element("hr", ""), hint), "a.jsx:1 matched or a.jsx:20")
}

func TestALibrarysElementLeadsWithItsCallSite(t *testing.T) {
	root := newProject(t, files{"src/App.jsx": "function App() {\n  return <Button>Buy</Button>;\n}"})
	call := wire.Hint{File: "src/App.jsx", Line: 2, Owner: "App", Component: &wire.Markup{Tag: "Button"}}
	button := element("button", "Buy", "class", "MuiButton-root")
	expect(t, root, loaded(button, wire.Hint{File: root + "/node_modules/@mui/Button.js", Line: 9}, call), "src/App.jsx:2 exact via Button")
	expect(t, root, loaded(button, wire.Hint{File: "/chunk.js", Line: 9}, call), "src/App.jsx:2 matched via Button")
}

func TestNothingOutsideTheProjectIsRead(t *testing.T) {
	outside := newProject(t, files{"Plan.jsx": plan, "src/Plan.jsx": plan})
	root := newProject(t, files{"index.html": "<h1>Shop</h1>"})
	for link, target := range (files{"Plan.jsx": outside + "/Plan.jsx", "src": outside + "/src"}) {
		if err := os.Symlink(target, filepath.Join(root, link)); err != nil {
			t.Fatal(err)
		}
	}
	relative, _ := filepath.Rel(root, outside+"/Plan.jsx")
	for _, reported := range []string{outside + "/Plan.jsx", relative, root + "/" + relative, "Plan.jsx", root + "/src/Plan.jsx"} {
		expect(t, root, loaded(price, wire.Hint{File: reported, Line: 4}), "unknown")
	}
}

func TestSearchReadsTemplateLanguages(t *testing.T) {
	subject := element("a", "Order 17 now", "class", "buy big", "href", "/buy/17")
	for name, line := range (files{
		"a.html": `<A HREF=/buy/17 CLASS="buy big">Order&nbsp;17 now</A>`,
		"a.erb":  `<a href="<%= url("buy") %>" class="buy <%= size %>">Order <%= id %> now</a>`,
		"a.php":  `<a class="buy big" href="/buy/<?= $o->id ?>">Order <?php echo $id ?> now</a>`,
		"a.j2":   `<a {% if x > 1 %}rel="x"{% endif %} class="buy {{ "big" }}" href="{{ url }}">Order {{ id }} now</a>`,
		"a.tsx":  "const x = useState<a>(1 < 2); <Row end={<a className={cx(css.buy, { big })} onClick={() => go(1 > 0)} href={url}>Order {id} now</a>} />",
		"a.pug":  `a.buy.big(href=url) Order #{id} now`,
		"a.js":   `h("a", { class: "buy big", href }, label)`,
	}) {
		root := newProject(t, files{name: "<!-- <a class=\"buy big\">Order 17 now</a> -->\n<a class=\"sell\">Leave</a>\n" + line})
		expect(t, root, loaded(subject), name+":3 matched")
	}
}

func TestSearchKeepsToTheProjectsOwnSources(t *testing.T) {
	root := newProject(t, files{
		".gitignore": "/out/\n*.gen.jsx\nlegacy/**\n!legacy/Kept.jsx\n", "app/.gitignore": "Old.jsx\n", ".git/info/exclude": "mine",
		"out/a.jsx": plan, "a.gen.jsx": plan, "legacy/a.jsx": plan, "app/deep/Old.jsx": plan, "mine/a.jsx": plan, "node_modules/x/a.jsx": plan,
		"copy/.git": "gitdir: /shop/.git/worktrees/copy\n", "copy/a.jsx": plan, "app/Plan.test.jsx": plan,
		"app/out/Plan.jsx": plan, "legacy/Kept.jsx": plan,
	})
	expect(t, root, loaded(price), "app/out/Plan.jsx:4 matched or legacy/Kept.jsx:4")
}

func TestSearchGivesThreeCandidatesAtMostAndNoGuess(t *testing.T) {
	root := newProject(t, files{"a.jsx": plan, "b.jsx": plan, "c.jsx": plan, "d.jsx": plan})
	expect(t, root, loaded(price), "a.jsx:4 matched or b.jsx:4 or c.jsx:4")
	expect(t, root, loaded(element("p", "From the database")), "unknown")
}

func TestThePagesOwnFileWinsAmongItsLikes(t *testing.T) {
	const page = `<p class="price">$49</p>`
	root := newProject(t, files{"about.html": page, "shop/index.html": page, "shop.html": page})
	for address, want := range (files{"/shop.html?x": "shop.html", "/shop/": "shop/index.html"}) {
		clues := loaded(price)
		clues.Page = "https://shop.example.com" + address
		expect(t, root, clues, want+":1 matched")
	}
}

func TestALineThatWasEditedUnderThePageIsNotExact(t *testing.T) {
	root := newProject(t, files{"Plan.jsx": strings.Replace(plan, "$49", "$59", 1)})
	clues := loaded(price, wire.Hint{File: "Plan.jsx", Line: 6, Column: 7})
	clues.LoadedAt = 0
	if found := Find(t.Context(), root, clues).Source; found.Certainty == wire.Exact {
		t.Errorf("got %s", describe(found))
	}
}

func TestSearchSeesAFileThatIsNew(t *testing.T) {
	root := newProject(t, files{"a.jsx": plan})
	expect(t, root, loaded(price), "a.jsx:4 matched")
	write(t, root, files{"a.jsx": "", "b.jsx": "\n" + plan})
	expect(t, root, loaded(price), "b.jsx:5 matched")
}

func TestASearchThatFoundNothingSeesEachLaterChange(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	for want, change := range map[string]func(root, outside string){
		"app/edited.jsx":      func(root, _ string) { write(t, root, files{"app/edited.jsx": plan}) },
		"top.jsx":             func(root, _ string) { write(t, root, files{"top.jsx": plan}) },
		"app/new/a.jsx":       func(root, _ string) { write(t, root, files{"app/new/a.jsx": plan}) },
		"app/generated/a.jsx": func(root, _ string) { write(t, root, files{".gitignore": ""}) },
		"app/linked.jsx":      func(_, outside string) { write(t, outside, files{"linked.jsx": plan}) },
		"app/renamed.jsx": func(root, outside string) {
			must(os.Rename(filepath.Join(outside, "app/deep/swapped.jsx"), filepath.Join(root, "app/renamed.jsx")))
		},
		"app/deep/swapped.jsx": func(root, outside string) {
			must(os.Rename(filepath.Join(root, "app"), filepath.Join(outside, "old")))
			must(os.Rename(filepath.Join(outside, "app"), filepath.Join(root, "app")))
		},
	} {
		outside := newProject(t, files{"linked.jsx": "", "app/deep/swapped.jsx": plan})
		root := newProject(t, files{
			".gitignore": "**/gen[ei]rated/**\n", "app/generated/a.jsx": plan,
			"top.jsx": "", "app/edited.jsx": "", "app/renamed.jsx": "", "app/deep/swapped.jsx": "",
		})
		must(os.Link(filepath.Join(outside, "linked.jsx"), filepath.Join(root, "app/linked.jsx")))
		expect(t, root, loaded(price), "unknown")
		expect(t, root, loaded(price), "unknown")
		change(root, outside)
		expect(t, root, loaded(price), want+":4 matched")
	}
}

func TestHolderNeedsTheLineInOneProject(t *testing.T) {
	shop, blog := newProject(t, files{"src/Plan.jsx": plan}), newProject(t, files{"src/Plan.jsx": "<h1>Blog</h1>"})
	worktree := newProject(t, files{"src/Plan.jsx": plan})
	for _, c := range []struct {
		reported string
		roots    []string
		want     string
	}{
		{"/app/src/Plan.jsx", []string{blog, shop}, shop},
		{"/app/src/Plan.jsx", []string{shop, worktree}, ""},
		{worktree + "/src/Plan.jsx", []string{shop, worktree}, worktree},
		{worktree + "/src/Plan.jsx", []string{shop, blog}, ""},
		{"", []string{shop, blog}, ""},
	} {
		if got := Holder(t.Context(), c.roots, loaded(price, wire.Hint{File: c.reported, Line: 4, Owner: "Plan"})); got != c.want {
			t.Errorf("%s: got %q, want %q", c.reported, got, c.want)
		}
	}
}

func serve(t *testing.T, all files) (url string, requests *atomic.Int32) {
	requests = new(atomic.Int32)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		if text, found := all[r.URL.Path]; found {
			_, _ = w.Write([]byte(text))
		} else {
			<-r.Context().Done()
		}
	}))
	t.Cleanup(server.Close)
	return server.URL, requests
}

func TestScriptsLeadToTheirLines(t *testing.T) {
	root := newProject(t, files{"src/Plan.jsx": plan, "plain.js": "a();\nb();\n", "built.js": "c();\nd();\n"})
	// The second section's second line comes from line 4 of its source, and from column 11 on, from line 6.
	page, _ := serve(t, files{
		"/plain.js": "a();\nb();\n", "/built.js": "x();\ny();\n", "/assets/app.js": "é;\n\n\n0123456789abc\n//# sourceMappingURL=app.js.map",
		"/assets/app.js.map": `{"sections":[{"offset":{"line":0,"column":0},"map":{"sources":[],"mappings":"AUAA"}},
			{"offset":{"line":2,"column":0},"map":{"sources":["../src/Plan.jsx"],"mappings":"AAAA;AAGM,UAEA"}}]}`,
	})
	for _, c := range []struct {
		script       string
		line, column int
		want         string
	}{
		{"/assets/app.js", 4, 10, "{src/Plan.jsx 4} true"}, {"/assets/app.js", 4, 11, "{src/Plan.jsx 6} true"},
		{"/assets/app.js", 1, 1, "{ 0} false"}, {"/plain.js", 2, 1, "{plain.js 2} true"}, {"/built.js", 2, 1, "{ 0} false"},
		{"/node_modules/react/index.js", 1, 1, "{ 0} false"},
	} {
		if got := fmt.Sprint(Script(t.Context(), root, page, page+c.script, c.line, c.column)); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
	if at, _ := ScriptOffset(t.Context(), root, page, page+"/assets/app.js", 15); at.Line != 6 {
		t.Errorf("offset 15: got %v", at)
	}
}

func TestAHurriedLookupLeavesTheServerAndGoesByTheFile(t *testing.T) {
	ctx, hurry := context.WithCancel(t.Context())
	defer hurry()
	var requests atomic.Int32
	hung := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		hurry()
		<-r.Context().Done()
	}))
	defer hung.Close()
	clues := loaded(price, wire.Hint{Script: hung.URL + "/src/Plan.jsx?t=1", Line: 9, Column: 3})
	clues.Page = hung.URL
	got := describe(Find(ctx, newProject(t, files{"src/Plan.jsx": plan}), clues).Source)
	if got != "src/Plan.jsx:4 matched" || requests.Load() != 1 {
		t.Errorf("got %s, after %d requests", got, requests.Load())
	}
}

func TestARemotePageCannotHaveALocalServerAsked(t *testing.T) {
	local, requests := serve(t, files{"/plain.js": "a();"})
	root := newProject(t, files{"plain.js": "a();"})
	if _, found := Script(t.Context(), root, "https://shop.example.com/", local+"/plain.js", 1, 1); found || requests.Load() != 0 {
		t.Errorf("the server got %d requests", requests.Load())
	}
}

func TestRulesAreFoundThroughWhatCompilersDo(t *testing.T) {
	root := newProject(t, files{
		"a.css":        ".x { margin: 1px }\n/* .x { margin: 0 } */\n@media (min-width:600px) {\n  .x { margin: 1px }\n}\n.y>a,\n.z {\n  color: red;\n  inset: 0;\n}",
		"b.module.css": ".tag { gap: 2px }",
		"c.vue":        "<template><p/></template>\n<style scoped lang=scss>\n.row {\n  // it's nested\n  &-end :deep(b) { order: $n }\n}\n</style>",
	})
	for _, c := range []struct{ selector, within, property, value, sheet, want string }{
		{".x", "", "margin", "1px", "a.css", "a.css:1"},
		{".x", "@media (width >= 600px)", "margin", "1px", "a.css", "a.css:4"},
		{".y > a", "", "top", "0px", "a.css", "a.css:9"},
		{"._tag_1x2y3_1", "", "gap", "2px", "", "b.module.css:1"},
		{".b-module__Ab3_x-__tag", "", "gap", "2px", "", "b.module.css:1"},
		{".b_tag__a1B2c", "", "gap", "2px", "", "b.module.css:1"},
		{".row-end[data-v-1a2b] b", "", "order", "2", "c.vue?vue&type=style&lang.scss", "c.vue:5"},
		{".x", "", "margin", "1px", "/app/node_modules/@big/kit/a.css", "@big/kit"},
		{".x", "", "width", "1px", "a.css", ""},
	} {
		rule := wire.Rule{Selector: c.selector, Declarations: []wire.Declaration{{Property: c.property, Value: c.value}}}
		if c.within != "" {
			rule.Within = []string{c.within}
		}
		found := Find(t.Context(), root, wire.Clues{Rules: []wire.RuleClue{{Rule: rule}}, Sheets: []wire.SheetClue{{File: c.sheet}}}).Rules[0]
		got := found.Maker
		if found.At != nil {
			got = fmt.Sprintf("%s:%d", found.At.File, found.At.Line)
		}
		if got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestAndroidNodesAreFoundByTheirAnchors(t *testing.T) {
	root := newProject(t, files{
		"res/layout/plan.xml":       "<LinearLayout>\n  <TextView\n    android:id=\"@+id/price\" />\n  <Button\n    android:text=\"@string/buy\" />\n</LinearLayout>",
		"res/values-ru/strings.xml": `<resources><string name="buy">Купить</string></resources>`,
		"src/Plan.kt":               "fun Plan() {\n  // Text(\"Pro\")\n  Text(\"Pro\")\n  Text(\n    terms, Modifier.testTag(\"terms\"))\n  find(R.id.price)\n}",
	})
	for _, c := range []struct {
		node wire.Node
		line int
		want string
	}{
		{wire.Node{Anchors: wire.Anchors{ID: "shop.app:id/price"}}, 0, "res/layout/plan.xml:2 matched"},
		{wire.Node{Text: "Купить"}, 0, "res/layout/plan.xml:4 matched"},
		{wire.Node{Kind: "Text", Text: "Pro"}, 0, "src/Plan.kt:3 matched"},
		{wire.Node{Kind: "Text", Anchors: wire.Anchors{TestID: "terms"}}, 4, "src/Plan.kt:4 exact"},
		{wire.Node{Kind: "Text", Text: "Pro"}, 4, "src/Plan.kt:3 matched"},
		{wire.Node{Kind: "Text", Text: "From the server"}, 4, "src/Plan.kt:4 matched"},
		{wire.Node{Kind: "Image"}, 4, "src/Plan.kt:0 file"},
	} {
		if got := describe(Node(root, c.node, wire.Hint{File: "Plan.kt", Line: c.line})); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}
