package markup

import (
	"html"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"layoutdelta/bridge/wire"
)

// Fit is the evidence that a tag is what made an element. About 4 points are one good anchor.
type Fit struct {
	Points float64
	// Own is the part of the points that does not come from its relatives.
	Own float64
	// Conflict says that something literal in the tag is not so in the page.
	Conflict bool
}

func (f *Fit) contradict(points float64) { f.Points, f.Conflict = f.Points-points, true }

// maxText is how much of a text or a value the page reports, in bytes at the least.
const maxText = 200

// IsComponent reports whether the tag may stand for an element of another name.
func (t *Tag) IsComponent() bool {
	return unicode.IsUpper([]rune(t.Name)[0]) || strings.ContainsAny(t.Name, ".:-") || t.Name == "component"
}

// Is reports whether the tag writes an element of that name. HTML may be in capitals.
func (t *Tag) Is(name string) bool { return t.Name == name || t.Name == strings.ToUpper(name) }

// Element judges a tag by the element and its relatives. The caller has compared their names.
func (t *Tag) Element(clues *wire.Clues) Fit {
	fit := t.own(clues.Element)
	fit.Own = fit.Points
	fit.Points -= t.outOfTurn(clues.Element)
	above, weight := t.parent, 1.0
	for _, ancestor := range clues.Ancestors {
		if above = above.solid(); above == nil || above.IsComponent() && !above.Is(ancestor.Tag) {
			break // what a component puts around its children is not written here
		} else if points := above.relative(&ancestor); points > 0 {
			fit.Points += 1.5*weight*points - above.outOfTurn(ancestor)
		} else {
			fit.Points -= 2 * weight
			break
		}
		above, weight = above.parent, weight*0.7
	}
	if t.parent != nil {
		fit.Points += t.before.relative(clues.Before) + t.after.relative(clues.After)
	}
	inner := t.written()
	for _, child := range clues.Children {
		best := 0.0
		for _, candidate := range inner[:min(len(inner), 24)] {
			best = max(best, candidate.relative(&child))
		}
		fit.Points += best / float64(min(len(clues.Children), 2))
	}
	if (len(clues.Children) > 0) != (len(inner) > 0) && len(t.codes) == 0 {
		fit.Points--
	}
	return fit
}

// relative is the support that a neighbouring tag gives by fitting a neighbouring element.
func (t *Tag) relative(element *wire.Markup) float64 {
	if t == nil && element == nil {
		return 0.3
	} else if t == nil || element == nil || !t.Is(element.Tag) {
		return 0
	} else if fit := t.own(*element); !fit.Conflict {
		return 0.5 + max(0, min(fit.Points, 6))/3
	}
	return 0
}

// Component judges a tag as the use of a component. named says whether their names agree, which
// imports and wrappers can prevent. shown is the text of the element, if the component made it.
func (t *Tag) Component(component wire.Markup, shown string) (fit Fit, named bool) {
	fit.Points = t.naming(component.Tag)
	named = fit.Points > 0
	if component.Attrs != nil {
		t.compareAttrs(component, t.spread, &fit)
	}
	if component.Text != "" {
		t.compareText(component.Text, &fit)
	} else if shown != "" && len(t.texts) > 0 && squeeze(strings.Join(t.texts, "")) == squeeze(shown) {
		fit.Points += 5
	}
	fit.Own = fit.Points
	return fit, named
}

// naming is the points for the tag's name as that of a component.
func (t *Tag) naming(component string) float64 {
	plain := func(name string) string { return strings.ToLower(separators.Replace(name)) }
	have, want := plain(t.Name), plain(component)
	// A library's prefix, as in a-row or Grid.Row, may be no part of the component's own name.
	switch prefix := strings.IndexAny(t.Name, "-."); {
	case have == want:
		return 3
	case prefix > 0 && plain(t.Name[prefix:]) == want:
		return 2.5
	case min(len(have), len(want)) > 3 && (strings.Contains(have, want) || strings.Contains(want, have)):
		return 1.5
	case have == "component":
		return 0.5
	}
	return 0
}

// separators also drops the figures that bundlers add to tell namesakes apart.
var separators = strings.NewReplacer("-", "", ".", "", "_", "", "$", "", "2", "", "3", "")

func (t *Tag) own(element wire.Markup) (fit Fit) {
	t.compareAttrs(element, t.spread || !t.Is(element.Tag), &fit)
	t.compareText(element.Text, &fit)
	return fit
}

// squeeze drops what compilers and browsers change in a text: entities and white space.
func squeeze(text string) string { return strings.Join(strings.Fields(html.UnescapeString(text)), "") }

// agrees reports whether a value from the page, which may have been cut, is the written one.
func agrees(written, reported string) bool {
	have, want := squeeze(written), squeeze(reported)
	return have == want || len(reported) >= maxText-1 && strings.HasPrefix(have, want)
}

func (t *Tag) compareText(text string, fit *Fit) {
	shown := squeeze(text)
	switch literal := strings.Join(t.texts, ""); {
	case len(t.codes) == 0 && literal == "":
		if shown != "" && !t.spread {
			fit.Points--
		}
	case agrees(literal, text) && literal != "":
		fit.Points += 5
	case len(t.codes) == 0 && !slices.ContainsFunc(t.children, (*Tag).IsComponent):
		fit.contradict(4)
	case shown == "" && literal == "":
	case len(shown) > 2 && slices.ContainsFunc(t.codes, func(code string) bool { return len(code) < 400 && strings.Contains(squeeze(code), shown) }):
		fit.Points += 3
	case literal == "":
		fit.Points++
	case slices.ContainsFunc(t.texts, func(run string) bool { return strings.Contains(shown, squeeze(run)) }):
		fit.Points += min(4, 1.5+float64(len(literal))/4)
	default:
		fit.Points -= 2
	}
}

// Translates reports whether an expression in the tag has a string that is a key, or ends in it.
func (t *Tag) Translates(key string) bool {
	return slices.ContainsFunc(t.codes, func(code string) bool {
		_, after, _ := strings.Cut(code, key)
		before := strings.TrimSuffix(code, key+after)
		// The code of a loop holds its tags too.
		return len(code) < 200 && after != "" && strings.ContainsAny(after[:1], `'"`) && strings.ContainsAny(before[max(len(before)-1, 0):], `'".`)
	})
}

// attrName is an attribute's name as the page has it, whichever way a template binds it.
func attrName(written string) (name string, bound bool) {
	name = strings.ToLower(strings.TrimSuffix(written, "]"))
	for _, prefix := range []string{"v-bind:", "x-bind:", "bind:", "th:", ":", "[attr.", "[", "?", "."} {
		if rest, found := strings.CutPrefix(name, prefix); found {
			name, bound = rest, true
			break
		}
	}
	if strings.HasPrefix(name, "class:") || strings.HasPrefix(name, "class.") || among(" classname classlist ngclass ", name) {
		return "class", bound || name != "classname"
	} else if name == "htmlfor" {
		return "for", bound
	}
	return strings.ReplaceAll(name, "-", ""), bound
}

const (
	identifying = " id datatestid datatest datacy dataqa "
	// rewritten are changed on their way to the page, so that a difference proves nothing.
	rewritten = " href src srcset style value action poster "
	common    = " type target rel variant size width height tabindex "
	// describing are seldom added by anything but the tag itself.
	describing = " id datatestid datatest datacy dataqa arialabel alt placeholder title name href src for type "
)

// constant matches an expression that is only a whole number or a string.
var constant = regexp.MustCompile(`^\{?(?:(-?\d+)|['"]([^'"]+)['"])\}?$`)

// compareAttrs weighs the attributes. open says that the element may have more than are written.
func (t *Tag) compareAttrs(element wire.Markup, open bool, fit *Fit) {
	values := map[string]string{}
	for name, value := range element.Attrs {
		name, _ = attrName(name)
		values[name] = value
	}
	classes := values["class"]
	var literal, computed string
	for _, a := range t.attrs {
		name, bound := attrName(a.name)
		value, present := values[name]
		delete(values, name)
		bound = bound || a.computed
		if constant := constant.FindStringSubmatch(a.value); bound && constant != nil && name != "class" && present {
			a.value, bound = constant[1]+constant[2], false
		}
		switch {
		case name == "class" && bound:
			computed += " " + a.name + " " + a.value
		case name == "class":
			literal = a.value
		case name == "vbind":
			open = true
		case !present:
			if !bound && among(describing, name) {
				fit.contradict(3)
			}
		case bound || value == "" || a.value == "":
			if fit.Points++; len(value) > 3 && strings.Contains(a.value, strings.TrimRight(value, "0123456789")) {
				fit.Points += 2
			}
		case !agrees(a.value, value):
			if fit.Points--; !among(rewritten, name) {
				fit.contradict(3)
			}
		case among(identifying, name):
			fit.Points += 6
		case among(common, name):
			fit.Points += 1.5
		default:
			fit.Points += 4
		}
	}
	for name := range values {
		if !open && among(describing, name) {
			fit.Points -= 1.5
		}
	}
	compareClasses(literal, computed, classes, open, fit)
}
