package anomaly

import (
	"math"
	"slices"
	"strings"

	"layoutdelta/bridge/timeline"
	"layoutdelta/bridge/wire"
)

// faintest is the least opacity that a person can make out.
const faintest = 0.05

// veil is the property of a layer that hides a leaf, wherever that lies.
type veil struct {
	by       layer
	property string
}

func (s scene) veilOver(leaf wire.Leaf) (veil, bool) {
	chain := s.chain(leaf.Ref)
	if len(chain) == 0 {
		return veil{}, false
	}
	for i, l := range slices.Backward(chain) {
		shut := i > 0 && l.Node.Kind == "details" && !l.has("open") && chain[i-1].Node.Kind != "summary"
		if l.style("display") == "none" || shut {
			return veil{l, "display"}, true
		} else if i > 0 && l.style("content-visibility") == "hidden" {
			return veil{l, "content-visibility"}, true
		}
	}
	if chain[0].style("visibility") != "" {
		return veil{inherits(chain, "visibility"), "visibility"}, true
	}
	opacity, dimmest, least := 1.0, chain[0], 1.0
	for _, l := range chain {
		if own := timeline.Numbers(l.style("opacity")); len(own) == 1 {
			if opacity *= own[0]; own[0] <= least {
				dimmest, least = l, own[0]
			}
		}
		if property := l.erasure(); property != "" {
			return veil{l, property}, true
		}
		if l.onTopLayer() {
			break
		}
	}
	if opacity < faintest {
		return veil{dimmest, "opacity"}, true
	}
	if property := s.illegible(leaf); leaf.Text && property != "" {
		return veil{inherits(chain, property), property}, true
	}
	return veil{}, false
}

// inherits returns the ancestor from which the first of chain has its value of a property.
func inherits(chain []layer, property string) layer {
	at := 0
	for at+1 < len(chain) && chain[at+1].style(property) == chain[0].style(property) {
		at++
	}
	return chain[at]
}

// erasure returns the property, if any, that scales or clips the layer to nothing.
func (l layer) erasure() string {
	if m := timeline.Numbers(l.style("transform")); len(m) == 6 && math.Abs(m[0]*m[3]-m[1]*m[2]) < 1e-6 {
		return "transform"
	}
	if slices.Contains(timeline.Numbers(l.style("scale")), 0) {
		return "scale"
	}
	if strings.Contains(l.style("filter"), "opacity(0)") {
		return "filter"
	}
	if c := timeline.Numbers(l.style("clip")); len(c) == 4 && l.floats() && (c[2] <= c[0] || c[1] <= c[3]) {
		return "clip"
	}
	path := l.style("clip-path")
	if strings.HasPrefix(path, "circle(0px") || strings.HasPrefix(path, "circle(0%") || strings.HasPrefix(path, "inset(50%)") ||
		strings.HasPrefix(path, "inset(") && strings.Contains(path, "100%") && !strings.Contains(path, "calc") {
		return "clip-path"
	}
	return ""
}

// illegible returns the property, if any, that makes text too small, or the colour of what is behind it.
func (s scene) illegible(leaf wire.Leaf) string {
	own := s.layer(leaf.Ref)
	if own.style("font-size") == "0px" {
		return "font-size"
	}
	if own.first("-webkit-text-stroke-width", "text-shadow") != "" {
		return ""
	} else if leaf.Blends {
		return "color"
	}
	for _, l := range s.inside(leaf.Ref) {
		switch ground := l.style("background-color"); {
		case l.style("background-image") != "":
			return ""
		case alpha(own.style("color")) == 0 && own.style("color") != "" && alpha(ground) == 0, ground == own.style("color") && alpha(ground) == 1:
			return "color"
		case alpha(ground) > 0 || l.floats():
			return ""
		}
	}
	return ""
}

// cut is what clipping leaves of a leaf. by is the layer that took most; it has no ref if the viewport did.
type cut struct {
	by layer
	// lost is how many pixels went along the axis, and gone says that none is left.
	lost           float64
	vertical, gone bool
	// away says that a scroll would bring the leaf into view.
	away bool
}

// interval is a box along one axis.
type interval struct{ from, to float64 }

func along(b wire.Box, vertical bool) interval {
	if vertical {
		return interval{b.Y, b.Y + b.H}
	}
	return interval{b.X, b.X + b.W}
}

func (i interval) length() float64 { return math.Max(0, i.to-i.from) }

func (i interval) shared(other interval) interval {
	return interval{math.Max(i.from, other.from), math.Min(i.to, other.to)}
}

func (s scene) cutOf(leaf wire.Leaf) cut {
	across, down := s.cutAlong(leaf, false), s.cutAlong(leaf, true)
	worst := down
	if across.gone && !down.gone || across.gone == down.gone && across.lost > down.lost {
		worst = across
	}
	worst.away = across.away || down.away
	return worst
}

func (s scene) cutAlong(leaf wire.Leaf, vertical bool) cut {
	result, left := cut{vertical: vertical}, along(leaf.Box, vertical)
	property, position := "overflow-x", ""
	if vertical {
		property = "overflow-y"
	}
	clip := func(by layer, window interval, scroll *wire.Box) {
		reach := window
		if scroll != nil && window.length() >= 1 {
			// Right to left, or in a reversed column, the content begins at the far end.
			offset, hidden := along(*scroll, vertical).from, math.Max(0, along(*scroll, vertical).length()-window.length())
			reach = interval{window.from - offset, window.to - offset + hidden}
			if offset < 0 || offset == 0 && s.reversed(by) {
				reach.from -= hidden
			}
		}
		kept := left.shared(reach)
		if lost := left.length() - kept.length(); lost > result.lost && !result.gone {
			result.by, result.lost, result.gone = by, lost, kept.length() < 1
		}
		if left = kept; scroll != nil && !result.gone {
			result.away = result.away || left.shared(window).length() == 0
			from := math.Max(window.from, math.Min(left.from, window.to-left.length()))
			left = interval{from, from + left.length()}.shared(window)
		}
	}
	chain := s.chain(leaf.Ref)
	locked := false
	for i, l := range chain {
		overflow := l.style(property)
		if s.scrollsPage(l) {
			// A page is often locked for a while, under a dialog.
			locked = locked || !vertical && (overflow == "hidden" || overflow == "clip")
		}
		if i > 0 && !l.holds(position) {
			continue
		}
		clips := overflow != "" || mentions(l.style("contain"), "paint", "strict", "content")
		if clips && (i > 0 || leaf.Text) && !s.scrollsPage(l) && l.style("display") != "inline" {
			scroll := l.Scroll
			if overflow != "auto" && overflow != "scroll" {
				scroll = nil
			}
			clip(l, along(l.Node.Box, vertical), scroll)
		}
		if position = l.style("position"); l.onTopLayer() {
			break
		}
	}
	var page *wire.Box
	if position != "fixed" && !locked && len(chain) > 0 {
		page = chain[len(chain)-1].Scroll
	}
	clip(layer{}, along(s.Viewport, vertical), page)
	return result
}

// reversed reports whether a scroller's content may begin at its right or its bottom.
func (s scene) reversed(scroller layer) bool {
	return s.subject().style("direction") != "" || strings.HasSuffix(scroller.style("flex-direction"), "reverse")
}

// sees reports whether a person could see any of a leaf, if need be after scrolling.
func (s scene) sees(leaf wire.Leaf) bool {
	_, veiled := s.veilOver(leaf)
	return !veiled && leaf.Box.W >= 1 && leaf.Box.H >= 1 && !s.cutOf(leaf).gone && !s.forReaders(leaf)
}

func (s scene) seen() bool { return slices.ContainsFunc(s.Leaves, s.sees) }

// witness is the leaf by which an unseen subject is judged. Hidden frames, fields and sprites are tools.
func (s scene) witness() (wire.Leaf, bool) {
	at := slices.IndexFunc(s.Leaves, func(leaf wire.Leaf) bool {
		own := s.layer(leaf.Ref)
		pixel := own.Node.Kind == "img" && leaf.Box.W <= 1 && leaf.Box.H <= 1
		return leaf.Text || own.isPicture() && !pixel
	})
	if at < 0 {
		return wire.Leaf{}, false
	}
	return s.Leaves[at], true
}

// forReaders reports whether a leaf is hidden in one of the ways that leave it to screen readers.
func (s scene) forReaders(leaf wire.Leaf) bool {
	const farAway = -999
	return slices.ContainsFunc(s.chain(leaf.Ref), func(l layer) bool {
		box, erasure := l.Node.Box, l.erasure()
		speck := l.style("display") != "none" && mentions(l.style("width"), "1px") && box.W <= 1 && box.H <= 1
		parked := l.floats() && !l.isPopup() && slices.ContainsFunc([]string{"left", "top"}, func(side string) bool {
			offset := timeline.Numbers(l.style(side))
			return len(offset) == 1 && offset[0] <= farAway
		})
		return speck || parked || erasure == "clip" || l.style("clip-path") == "inset(50%)" && l.floats()
	})
}
