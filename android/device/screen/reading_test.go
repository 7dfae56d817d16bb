package screen

import (
	"encoding/json"
	"testing"

	"layoutdelta/bridge/wire"
)

// A device may report anything. What is accepted must answer every question, in a form that can be sent.
func FuzzAnAcceptedScreenCanBeAsked(f *testing.F) {
	f.Add(`<hierarchy rotation="1">`+list("Milk", "Eggs")+"</hierarchy>", `ListView > #name[text="Eggs"]:nth-of-type(1)`)
	f.Add(`{"width":720,"height":1280,"density":2,"calls":[{"name":"Text","file":{"name":"A.kt"},"line":3}],"nodes":[{"id":"a","parent":-1,"box":[0,0,9,9]},
		{"id":"b","parent":0,"box":[0,0,5,5],"face":[1,1,2,2],"text":"Hi","calls":[0],"own":1,"states":["clickable"],"change":{"dx":1}}]}`, "e1")
	f.Add(`{"width":9,"height":9,"density":1,"calls":[{}],"nodes":[{"parent":-1},{"text":"Hi","calls":[0]}]}`, "")
	f.Fuzz(func(t *testing.T, report, selector string) {
		reading, _, err := ReadDump([]byte(report), 720, 1280, 2)
		if err != nil {
			if reading = new(Reading); json.Unmarshal([]byte(report), reading) != nil {
				return
			}
		}
		mine := func(File) bool { return true }
		first, err := Build(reading, Origin{}, mine, nil)
		if err != nil {
			return
		}
		s, err := Build(reading, Origin{}, mine, first)
		if err != nil {
			t.Fatal(err)
		}
		tree, _ := s.Tree(wire.SnapshotQuery{Selector: selector})
		items, _ := s.Map(wire.MapQuery{})
		survey, _ := s.Survey(wire.SurveyQuery{})
		matches, _ := s.Search(wire.SearchQuery{Query: selector, Mode: wire.Semantic})
		answers := []any{tree, items, survey, matches, s.Secrets(), s.Overrides()}
		for _, n := range s.Nodes {
			inspection, _ := s.Inspect(wire.InspectQuery{Selector: n.Ref})
			answers = append(answers, inspection, s.Target(n), s.CallsTo(n.Ref))
		}
		if _, err := json.Marshal(answers); err != nil {
			t.Fatal(err)
		}
	})
}
