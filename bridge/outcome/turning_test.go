package outcome

import (
	"testing"

	"layoutdelta/bridge/wire"
)

// withSlides adds a carousel that shows one of its three slides.
func withSlides(s wire.Survey, shown int) wire.Survey {
	track := len(s.Spots)
	s.Spots = append(s.Spots, wire.Spot{Ref: "track", Kind: "ul", Box: wire.Box{Y: 300, W: 100, H: 50}})
	for i, name := range []string{"one", "two", "three"} {
		slide := wire.Spot{Ref: name, Parent: track, Kind: "li", Class: "slide", Text: name, Box: wire.Box{X: float64(100 * (i - shown)), Y: 300, W: 100, H: 50}}
		if i == shown {
			slide.Class += " current"
		}
		s.Spots = append(s.Spots, slide)
	}
	return s
}

func TestACarouselsTurnIsNoSideEffect(t *testing.T) {
	before, after := withSlides(column("1", "a@0,0 b@0,30"), 0), withSlides(column("1", "a@0,8 b@0,38"), 1)
	effects := Judge(wire.Pick{Targets: []wire.Target{{}}}, before, after).Effects
	if len(effects) != 1 || effects[0].Node.Ref != "b" {
		t.Errorf("got %+v", effects)
	}
	if len(Diff(before, after)) != 2 {
		t.Errorf("a plain diff tells of it, and got %+v", Diff(before, after))
	}
}

func TestAMoveCountsInAPopupThatGrewTheOtherWay(t *testing.T) {
	menu := func(x, padding float64) wire.Survey {
		return wire.Survey{Found: []wire.Sighting{{Spot: 2, Popup: 1}}, Spots: []wire.Spot{
			{Ref: "body", Parent: -1, Kind: "body", Box: wire.Box{W: 500, H: 500}},
			{Ref: "menu", Kind: "ul", Box: wire.Box{X: x, W: 500 - x, H: 40}},
			{Ref: "a", Parent: 1, Kind: "li", Text: "a", Box: wire.Box{X: x + padding, W: 80, H: 20}},
		}}
	}
	pick := wire.Pick{Targets: []wire.Target{{Edit: &wire.Edit{Delta: wire.Delta{Dx: 8}}}}}
	if got := Judge(pick, menu(400, 10), menu(392, 18)); got.Verdict != wire.Matched {
		t.Errorf("got %+v", got)
	}
}
