package anomaly

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"layoutdelta/bridge/timeline"
	"layoutdelta/bridge/wire"
)

// layer is an element in an exam.
type layer struct{ wire.Layer }

func (l layer) ref() string                  { return l.Node.Ref }
func (l layer) name() string                 { return timeline.Name(l.Node) }
func (l layer) style(property string) string { return l.Node.Props[property] }

func (l layer) has(attribute string) bool {
	_, has := l.Attrs[attribute]
	return has
}

// first returns the first of some properties that the layer sets.
func (l layer) first(properties ...string) string {
	for _, property := range properties {
		if l.style(property) != "" {
			return property
		}
	}
	return ""
}

// held returns the first of some properties that an animation of the layer's goes on setting.
func (l layer) held(properties ...string) string {
	for property := range strings.FieldsSeq(l.Attrs[":held"]) {
		if slices.Contains(properties, property) {
			return property
		}
	}
	return ""
}

func (l layer) declaration(property string) string {
	return property + ": " + timeline.Value(cmp.Or(l.style(property), "auto"))
}

// blame names a property of the layer as the cause of a fault of subject's.
func (l layer) blame(property, subject string) cause {
	text := l.declaration(property)
	if l.held(property) != "" {
		text, property = "an animation's "+strings.TrimSuffix(text, ": auto"), "animation-name"
	}
	if l.ref() != subject {
		text += " on " + l.name()
	}
	return cause{text, l.ref(), property}
}

func (l layer) floats() bool {
	return l.style("position") == "absolute" || l.style("position") == "fixed"
}

func (l layer) onTopLayer() bool { return l.has(":modal") || l.has(":popover-open") }

// trapsFixed returns the property, if any, that makes the layer the containing block of fixed elements.
func (l layer) trapsFixed() string {
	effects := []string{"transform", "translate", "scale", "rotate", "perspective", "filter", "backdrop-filter"}
	if property := cmp.Or(l.first(effects...), l.held(effects...)); property != "" {
		return property
	}
	switch {
	case mentions(l.style("will-change"), "transform", "filter", "perspective"):
		return "will-change"
	case mentions(l.style("contain"), "paint", "layout", "strict", "content"):
		return "contain"
	case l.style("content-visibility") != "":
		return "content-visibility"
	}
	return ""
}

// holds reports whether the layer is the containing block of a descendant with a position.
func (l layer) holds(position string) bool {
	switch position {
	case "fixed":
		return l.trapsFixed() != ""
	case "absolute":
		return l.style("position") != "" || l.trapsFixed() != ""
	}
	return true
}

func mentions(value string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(value, word) })
}

// named returns a test of whether one of a layer's classes, or its id, has one of some words in it.
func named(words string) func(layer) bool {
	pattern := sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)(^|[-_ ]|Mui)(` + words + `)($|[-_ ])`)
	})
	return func(l layer) bool { return pattern().MatchString(l.Node.Anchors.Class + " " + l.Node.Anchors.ID) }
}

var (
	namedCarousel = named(`carousel|swiper|slick|splide|glide|embla|marquee|ticker|slider|slides|slideshow|virtual\w*|scroll\w*`)
	namedPopup    = named(`(sub|drop)?menu|dropdown|drawer|offcanvas|tab-?pane|tab-?panel|collapse|accordion|modal|dialog|popover|popup|tooltip|sidebar|cart`)
	namedCurrent  = named(`active|current|selected`)
	namedNotice   = named(`toast|snackbar|alert|notice|notification|banner|error|message`)
	namedDialog   = named(`modal|dialog|drawer|offcanvas|sheet|lightbox`)
)

func (l layer) hasRole(roles ...string) bool { return slices.Contains(roles, l.Attrs["role"]) }

func (l layer) isCarousel() bool {
	return mentions(l.Attrs["aria-roledescription"], "carousel", "slide") || l.hasRole("marquee") || namedCarousel(l)
}

func (l layer) isPicture() bool {
	return slices.Contains([]string{"img", "canvas", "video"}, l.Node.Kind)
}

func (l layer) isDialog() bool {
	return l.Node.Kind == "dialog" || l.hasRole("dialog", "alertdialog") || l.Attrs["aria-modal"] == "true" || namedDialog(l)
}

// isPopup reports whether the layer is of a kind that spends its time closed.
func (l layer) isPopup() bool {
	return l.isDialog() || l.has("popover") || l.hasRole("menu", "listbox", "tooltip", "tabpanel") || namedPopup(l)
}

// saysClosed reports whether the page itself marks the layer as not for now.
func (l layer) saysClosed() bool {
	shut := (l.Node.Kind == "dialog" || l.Node.Kind == "details") && !l.has("open") || l.has("popover") && !l.has(":popover-open")
	return shut || l.has("hidden") || l.has("inert") || l.Attrs["aria-hidden"] == "true" || mentions(l.Attrs["data-state"], "closed", "inactive", "hidden")
}

// hiddenByScript reports whether the layer is hidden in a way that a script, not a rule, has to undo.
func (l layer) hiddenByScript() bool {
	classes := strings.Fields(l.Node.Anchors.Class)
	utility := slices.ContainsFunc(classes, func(class string) bool { return class == "hidden" || class == "invisible" || class == "d-none" })
	return l.has(":inline") || l.has("hidden") || utility && !mentions(l.Node.Anchors.Class, "group-", "peer-")
}

// alpha is the opacity of a computed colour; 0 for none.
func alpha(colour string) float64 {
	numbers := timeline.Numbers(colour)
	if len(numbers) == 4 {
		return numbers[3]
	}
	return math.Min(1, float64(len(numbers)))
}

// scene is an exam that can be walked.
type scene struct{ *wire.Exam }

func (s scene) layer(ref string) layer { return layer{s.Layers[ref]} }
func (s scene) subject() layer         { return s.layer(s.Subject) }

// chain is an element and its ancestors, the root last.
func (s scene) chain(ref string) []layer {
	var chain []layer
	for l, known := s.Layers[ref]; known && len(chain) <= len(s.Layers); l, known = s.Layers[l.Node.Parent] {
		chain = append(chain, layer{l})
	}
	return chain
}

// within reports whether inner is outer or lies inside it.
func (s scene) within(inner, outer string) bool {
	return slices.ContainsFunc(s.chain(inner), func(l layer) bool { return l.ref() == outer })
}

// inside is the part of an element's chain that is the subject or lies in it.
func (s scene) inside(ref string) []layer {
	chain := s.chain(ref)
	return chain[:slices.IndexFunc(chain, func(l layer) bool { return l.ref() == s.Subject })+1]
}

// scrollsPage reports whether a layer's overflow is really the viewport's.
func (s scene) scrollsPage(l layer) bool {
	return l.Node.Parent == "" || l.Node.Kind == "body" && s.layer(l.Node.Parent).first("overflow-x", "overflow-y") == ""
}

// opening tells how the subject came to be examined.
func (s scene) opening() string {
	switch {
	case s.Ground == wire.WasWrapped && strings.HasPrefix(s.Sign, "+"):
		return "its parent got class " + timeline.Word(s.Sign[1:])
	case s.Ground == wire.WasWrapped:
		return "its parent got " + timeline.Word(s.Sign)
	case s.Ground != wire.WasOpened:
		return string(s.Ground)
	case strings.HasPrefix(s.Sign, "+") || strings.HasPrefix(s.Sign, "-"):
		return "opened (class " + s.Sign[:1] + timeline.Word(s.Sign[1:]) + ")"
	default:
		return "opened (" + timeline.Word(s.Sign) + ")"
	}
}

// appeared reports whether the subject is something that has just come, rather than one that is only watched.
func (s scene) appeared() bool {
	return s.Ground == wire.WasMounted || s.Ground == wire.WasOpened || s.Ground == wire.WasShown || s.Ground == wire.WasFilled
}

func (s scene) plainlyOpened() bool { return s.Ground == wire.WasOpened && s.plainSign() }

// plainSign leaves out the signs that pages also use for the current item of a list.
func (s scene) plainSign() bool {
	sign := strings.ToLower(s.Sign)
	return !strings.Contains(sign, "active") && !strings.HasSuffix(sign, "in")
}
