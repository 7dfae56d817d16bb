package device

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"layoutdelta/android/device/screen"
	"layoutdelta/bridge/wire"
)

const planSource = `package com.example.shop

@Composable
fun Plan() {
    Card {
        Price()
    }
}

@Composable
fun Card(content: @Composable () -> Unit) = Fancy(content)

@Composable
fun Price() {
    Text("$49")
}
`

// planReading is what the agent reports of planSource, where Fancy is a library's.
func planReading() screen.Reading {
	plan, fancy := screen.File{Name: "Plan.kt", Hash: packageHash(shop)}, screen.File{Name: "Plan.kt", Hash: packageHash("org.fancy")}
	text := screen.File{Name: "Text.kt", Hash: packageHash("androidx.compose.material3")}
	return screen.Reading{
		Width: 720, Height: 1280, Density: 2, Front: true,
		Calls: []screen.Call{
			{Name: "Plan", Home: plan}, {Name: "Card", Home: plan, File: plan, Line: 5}, {Name: "Fancy", Home: fancy, File: plan, Line: 11},
			{Name: "Box", File: fancy, Line: 3}, {Name: "Price", Home: plan, File: plan, Line: 6},
			{Name: "Text", Home: text, File: plan, Line: 15}, {Name: "BasicText", File: text, Line: 90},
		},
		Nodes: []screen.Raw{
			{ID: "c1", Parent: -1, Box: [4]int{0, 0, 720, 400}, Calls: []int{0, 1, 2, 3}, Own: 4},
			{ID: "c2", Parent: 0, Box: [4]int{0, 0, 720, 400}, Calls: []int{3}, Own: 1},
			{ID: "c3", Parent: 1, Box: [4]int{40, 200, 240, 80}, Calls: []int{4, 5, 6}, Own: 3, Text: "$49"},
		},
	}
}

// runAgent answers on the shop's socket with a script. It tests the bridge's side of the protocol; the
// agent itself is tested in android/agent and e2e/matrix.
func (r rig) runAgent(p phone, script func(request) map[string]any) (closed <-chan struct{}) {
	listener, ended := must(net.Listen("tcp", "127.0.0.1:0")), make(chan struct{}, 9)
	r.Cleanup(func() { _ = listener.Close() })
	p.put("sockets/layout-delta.7.com.example.shopping", "0")
	p.put("sockets/layout-delta.41."+shop, fmt.Sprint(listener.Addr().(*net.TCPAddr).Port))
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			for text, err := readPart(conn); err == nil; text, err = readPart(conn) {
				var asked request
				must(0, json.Unmarshal(text, &asked))
				reply := script(asked)
				reply["protocol"], reply["now"] = agentProtocol, 5_000_000
				text = must(json.Marshal(reply))
				_, _ = conn.Write(append(append(binary.BigEndian.AppendUint32(nil, uint32(len(text))), text...), 0, 0, 0, 0))
			}
			ended <- struct{}{}
		}
	}()
	return ended
}

func project(t *testing.T, files map[string]string) string {
	root := t.TempDir()
	for name, text := range files {
		must(0, os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o700))
		must(0, os.WriteFile(filepath.Join(root, name), []byte(text), 0o600))
	}
	return root
}

func TestANodeIsNamedAndPlacedInTheProjectThatHasItsSource(t *testing.T) {
	root := project(t, map[string]string{"app/ui/Plan.kt": planSource, "app/admin/Plan.kt": "package com.example.admin" + planSource[24:]})
	r := newRig(t, wire.Agent{Project: project(t, nil), Android: &wire.Android{OpenedAt: 9}}, wire.Agent{Project: root})
	p := r.plug()
	r.runAgent(p, func(request) map[string]any { return map[string]any{"screen": planReading()} })
	nodes := must(p.Tree(t.Context(), wire.SnapshotQuery{MaxDepth: 8})).Nodes
	if len(nodes) != 2 || nodes[0].Kind != "Card" || nodes[1].Kind != "Price" || nodes[1].Anchors.Class != "Text" || p.Info().Project != root {
		t.Fatalf("in %q: %+v", p.Info().Project, nodes)
	}
	price := must(p.Inspect(t.Context(), wire.InspectQuery{Selector: "Price"})).Node
	want := &wire.Source{
		At: wire.SourceLine{File: "app/ui/Plan.kt", Line: 15}, Certainty: wire.Exact,
		Chain: []wire.Rendering{{Component: "Price", At: &wire.SourceLine{File: "app/ui/Plan.kt", Line: 6}}, {Component: "Plan"}},
	}
	if got := p.Source(root, price); !reflect.DeepEqual(got, want) {
		t.Errorf("source: %+v", got)
	}
	must(0, os.WriteFile(filepath.Join(root, "app/ui/Plan.kt"), []byte("\n"+planSource), 0o600))
	if got := p.Source(root, price); got.Certainty == wire.Exact && got.At.Line == 15 {
		t.Errorf("a line that has moved since the build is given as %+v", got)
	}
}

func TestOverridesLapseOnTheAgentsClockAndEndWithTheView(t *testing.T) {
	r := newRig(t)
	p, overrides := r.plug(), make(chan request, 1)
	closed := r.runAgent(p, func(asked request) map[string]any {
		if asked.Type != "override" {
			return map[string]any{"screen": planReading()}
		}
		overrides <- asked
		return map[string]any{"failures": map[string]string{"c3": "layout nodes have no setModifier (Compose 9.9)"}}
	})
	r.Show(nil, []wire.Tab{{Device: p.Info().ID}})
	ref := must(p.Inspect(t.Context(), wire.InspectQuery{Selector: `[text="$49"]`})).Node.Ref
	_, err := p.Override(t.Context(), wire.Overrides{Edits: []wire.Override{{Ref: ref, Delta: wire.Delta{Dy: 16}}}})
	if r.fails(wire.EditFailed, err); wire.AsError(err).Message != "the app cannot show an edit: layout nodes have no setModifier (Compose 9.9)" {
		t.Error(err)
	}
	if asked := <-overrides; asked.Changes["c3"].Dy != 32 || asked.Until <= 5_000_000 || asked.Until >= 5_000_000+r.patience.Milliseconds() {
		t.Errorf("asked %+v", asked)
	}
	r.Show(nil, nil)
	<-closed
}

func TestAnAppThatGoesBehindGivesWayAndAMalformedScreenIsRefused(t *testing.T) {
	r := newRig(t)
	p, screens := r.plug(), make(chan any, 1)
	r.runAgent(p, func(asked request) map[string]any {
		if asked.Type == "hello" {
			return map[string]any{}
		}
		return map[string]any{"screen": <-screens}
	})
	looped, behind := planReading(), planReading()
	looped.Nodes[1].Parent, behind.Front = 2, false
	for _, malformed := range []any{looped, "text", nil} {
		screens <- malformed
		_, err := p.Tree(t.Context(), wire.SnapshotQuery{})
		r.fails(wire.ScreenUnread, err)
	}
	screens <- behind
	p.put("front", "com.example.launcher")
	if tree := must(p.Tree(t.Context(), wire.SnapshotQuery{MaxDepth: 1})); len(tree.Nodes) != 4 {
		t.Errorf("uiautomator's tree was expected: %+v", tree)
	}
}
