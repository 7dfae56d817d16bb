package outcome

import (
	"testing"

	"layoutdelta/bridge/wire"
)

func TestKeepingToTheMiddleOfARowThatChangesHeightIsNoMiss(t *testing.T) {
	pick := wire.Pick{Targets: []wire.Target{{Edit: &wire.Edit{Delta: wire.Delta{Dw: -40}}}}}
	for name, test := range map[string]struct {
		after  string
		height float64
		want   wire.Verdict
	}{
		"a neighbour no longer wraps": {"a@0,220", 460, wire.Matched},
		"it wraps to a new line":      {"a@0,280", 540, wire.Differs},
		"it was pushed down":          {"a@0,260", 500, wire.Differs},
	} {
		after := column("1", test.after)
		after.Spots[0].Box.H, after.Spots[1].Box.W = test.height, 60
		if got := Judge(pick, column("1", "a@0,240"), after).Verdict; got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}
