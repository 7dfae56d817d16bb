package browser

import (
	"fmt"
	"testing"
)

func TestAFloodOfErrorsKeepsItsStartAndItsEnd(t *testing.T) {
	j := newJournal()
	for n := range 10_000 {
		j.hear("Runtime.consoleAPICalled", fmt.Appendf(nil, `{"type":"error","args":[{"value":"error %%s"},{"value":%d}]}`, n/2))
	}
	got := j.Unheard()
	if len(got) != maxHappenings || got[0].Text != "error 0" || got[0].Repeats != 1 || got[len(got)-1].Text != "error 4999" {
		t.Errorf("kept %d, from %+v to %+v", len(got), got[0], got[len(got)-1])
	}
	if again := j.Unheard(); len(again) != 0 {
		t.Errorf("%d were told twice", len(again))
	}
}
