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

func TestTimesAreTheBrowsersHoweverLateTheyAreHeard(t *testing.T) {
	j := newJournal()
	j.hear("Network.requestWillBeSent", []byte(`{"timestamp":40.5,"wallTime":1000.5}`))
	j.hear("Runtime.exceptionThrown", []byte(`{"timestamp":1000600.2}`))
	if boot, at := j.Boot().Unix(), j.Unheard()[0].At; boot != 960 || at != 1000600 {
		t.Errorf("its clock began at %d, and the error came at %d", boot, at)
	}
}
