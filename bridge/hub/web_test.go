package hub

import (
	"testing"

	"layoutdelta/bridge/wire"
)

func TestAProjectThatSharesTheDemosPortIsNotTheDemo(t *testing.T) {
	w := web{ports: []int{5175}}
	for tab, want := range map[wire.Tab]bool{
		{URL: "http://127.0.0.1:5175/"}:                  true,
		{URL: "http://localhost:5175/"}:                  true,
		{URL: "http://localhost:5175/", Served: "/shop"}: false,
		{URL: "http://localhost:5173/"}:                  false,
	} {
		if w.serves(tab) != want {
			t.Errorf("%+v: want %v", tab, want)
		}
	}
}
