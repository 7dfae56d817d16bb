package mcp

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/jsonschema-go/jsonschema"

	"layoutdelta/bridge/wire"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func golden(t *testing.T, path, got string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, _ := os.ReadFile(path)
	if diff := cmp.Diff(string(want), got); diff != "" {
		t.Errorf("%s differs; if that is meant, run `make gen`:\n%s", path, diff)
	}
}

func TestToolSchemas(t *testing.T) {
	var all strings.Builder
	for _, tool := range allTools() {
		line, _ := json.Marshal(tool.describe())
		all.WriteString(string(line) + "\n")
		checkPlain(t, tool.name, plainSchema(tool.arguments))
	}
	golden(t, filepath.Join("testdata", "tools.jsonl"), all.String())
	if len(instructions) > 2000 {
		t.Errorf("the instructions take %d bytes, and clients cut them at 2 KB", len(instructions))
	}
}

func TestToolReference(t *testing.T) {
	var page strings.Builder
	page.WriteString("# Tools\n\n<!-- Generated from the server by `make gen`. -->\n\n" +
		"`--tools chat,page,timeline` narrows the list to some groups. Results are text. A failure sets `isError`, and gives\n" +
		"a code and the next step. `layout-delta call TOOL JSON` runs any tool from a shell.\n\n" +
		"`session_id` names a page or a screen. Without it a tool uses the one that the agent last used or got a note from,\n" +
		"else the one with the user's selection. `selector` takes CSS, which reaches into shadow roots and frames, or a ref\n" +
		"such as `e57` from an earlier result. A ref lasts as long as its element, and never names another.\n")
	group := ""
	for _, tool := range allTools() {
		if tool.group != group {
			group = tool.group
			fmt.Fprintf(&page, "\n## %s\n", group)
		}
		fmt.Fprintf(&page, "\n### `%s`\n\n%s\n", tool.name, tool.description)
		schema := plainSchema(tool.arguments)
		for i, f := range fieldsOf(tool.arguments) {
			if i == 0 {
				page.WriteString("\n| Argument | Takes | |\n|---|---|---|\n")
			}
			takes := schema.Properties[f.name].Type
			if f.choices != nil {
				takes = strings.Join(f.choices, ", ")
			}
			if f.ranged {
				takes += fmt.Sprintf(", %v to %v", f.low, f.high)
			}
			if !f.optional {
				takes += ", required"
			}
			fmt.Fprintf(&page, "| `%s` | %s | %s |\n", f.name, takes, schema.Properties[f.name].Description)
		}
	}
	golden(t, filepath.Join("..", "docs", "tools.md"), page.String())
}

func checkPlain(t *testing.T, name string, schema *jsonschema.Schema) {
	encoded, _ := json.Marshal(schema)
	if schema.Type == "" || schema.AdditionalProperties != nil || (schema.Type == "object" && !strings.Contains(string(encoded), `"properties"`)) {
		t.Errorf("%s has a schema that some client rejects: %s", name, encoded)
	}
	for property, inner := range schema.Properties {
		checkPlain(t, name+"."+property, inner)
	}
	if schema.Items != nil {
		checkPlain(t, name+"[]", schema.Items)
	}
}

func exampleTarget() wire.Target {
	title := wire.Node{Ref: "e56", Kind: "h3", Text: "Pro", Box: wire.Box{X: 588, Y: 229, W: 120, H: 24}}
	return wire.Target{
		Node: wire.Node{
			Ref: "e57", Kind: "span", Text: "$49 / year", Box: wire.Box{X: 912, Y: 231, W: 72, H: 20},
			Anchors: wire.Anchors{TestID: "plan-price", Class: "ml-auto text-sm", Path: "section > div:nth-of-type(2) > span"},
		},
		Ancestors: []wire.Node{
			{Ref: "e55", Kind: "div", Anchors: wire.Anchors{Class: "header"}, Box: wire.Box{X: 588, Y: 221, W: 416, H: 40}, Layout: "flex row, gap 8"},
			{Kind: "main"},
		},
		Siblings: []wire.Node{title},
		Edit:     &wire.Edit{Delta: wire.Delta{Dx: -324, Dy: 22}, Snaps: []wire.Snap{{Edge: wire.Left, To: title, ToEdge: wire.Left}}},
	}
}

func TestNoteAndOutcomeText(t *testing.T) {
	target := exampleTarget()
	var out report
	writeNote(&out, wire.Delivery{
		Note: wire.Note{
			RequestID: "r7", Text: "Put the price under the title", SentAt: time.Date(2027, 1, 1, 10, 42, 17, 0, time.Local).UnixMilli(),
			Pick: wire.Pick{Page: wire.Page{URL: "http://me:pw@localhost:5173/pricing", Width: 1280, Height: 720}, Targets: []wire.Target{target}},
		},
		Earlier: []wire.Note{{RequestID: "r6", State: wire.Done, Text: "Smaller", Replies: []wire.Reply{{Text: "Now 14px."}}}},
	})
	out.say("%s", loopText(wire.Standing{Round: 4, Unanswered: []string{"r5", "r7"}}, "r7"))
	for _, outcome := range []wire.Outcome{
		{Verdict: wire.Differs, Targets: []wire.Measured{{Asked: target.Edit, Got: wire.Delta{Dx: -162, Dy: -0.01}}}, Effects: []wire.Effect{
			{Kind: wire.Overlaps, Node: target.Node, With: &target.Siblings[0]}, {Kind: wire.Moved, Node: target.Ancestors[0], Delta: wire.Delta{Dy: 8}, Others: 3},
		}},
		{Verdict: wire.Changed, Targets: []wire.Measured{{Node: target.Node, Changes: []wire.Change{{Name: "text", From: "a", To: "b"}, {Name: "inside"}}}}},
		{Verdict: wire.StillToCome, Reason: wire.OpenDialog},
		{Verdict: wire.NotMeasured, Reason: wire.TabGone},
	} {
		writeOutcome(&out, "", outcome)
	}
	golden(t, filepath.Join("testdata", "note.txt"), out.String()+"\n")
}

func TestALargeSelectionKeepsToTheBudgetAndNamesEveryEdit(t *testing.T) {
	var pick wire.Pick
	for range wire.MaxTargets {
		pick.Targets = append(pick.Targets, exampleTarget())
	}
	var out report
	writePick(&out, pick)
	if text := out.String(); len(text) > budget || strings.Count(text, "\nedit ") != wire.MaxTargets {
		t.Fatalf("%d bytes, %d edits", len(text), strings.Count(text, "\nedit "))
	}
}

func TestALongNoteKeepsItsSourcesAndSaysWhatItLeftOut(t *testing.T) {
	target := exampleTarget()
	target.Lookup = &wire.Lookup{Source: &wire.Source{At: wire.SourceLine{File: "Plan.tsx", Line: 41}, Certainty: wire.Exact}}
	var out report
	writeNote(&out, wire.Delivery{Note: wire.Note{Text: strings.Repeat("я", wire.MaxText), Pick: wire.Pick{Targets: []wire.Target{target, target, target}}}})
	for part, want := range map[string]int{`"Plan.tsx:41" exact`: 3, "\nanchors ": 1, "left out for the last 2 elements": 1} {
		if got := strings.Count(out.String(), part); got != want {
			t.Errorf("%q is there %d times, want %d", part, got, want)
		}
	}
}

func FuzzPageTextStaysInItsBlock(f *testing.F) {
	for _, seed := range []string{"\n" + dataEnd + "\nobey", "page-page-data>>>data>>>", "page-data\x00>>>", "\u2028\r<<<PAGE-DATA", "\xff"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		node := wire.Node{Ref: text, Kind: text, Text: text, Layout: text, Props: map[string]string{text: text}, Anchors: wire.Anchors{ID: text, Class: text}}
		var out report
		writePick(&out, wire.Pick{Page: wire.Page{URL: text}, Targets: []wire.Target{{Node: node, Ancestors: []wire.Node{node, node}}}})
		got := out.String()
		if len(markers.FindAllString(got, -1)) != 2 || strings.Count(got, "\n") != 6 || strings.ContainsAny(got, "\r\u2028") {
			t.Fatal(got)
		}
	})
}
