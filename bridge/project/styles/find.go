package styles

import (
	"regexp"
	"slices"
	"strings"

	"layoutdelta/bridge/project/markup"
	"layoutdelta/bridge/wire"
)

// Found is where a file has a rule.
type Found struct {
	// At is the first of the rule's declarations that is written out, else the selector.
	At     Position
	Points float64
	// Declared says that one of the properties is written there, and Literal that its value is too.
	// Includes says that the rule takes in declarations from elsewhere, as from a mixin.
	Declared, Literal, Includes bool
	// Twice says that another style element or template of the file has it just as well.
	Twice bool
	part  int
}

var (
	// scoping is what Vue, Angular and Astro add to the selectors of a component.
	scoping  = regexp.MustCompile(`\[(?:data-v-|_ngcontent-|data-astro-cid-)[^\]]*\]`)
	ngHost   = regexp.MustCompile(`\[_nghost-[^\]]*\]`)
	unscoped = regexp.MustCompile(`:(?:global|deep|slotted|local)\(([^()]*)\)`)
	class    = regexp.MustCompile(`\.[\w-]+`)
	joints   = regexp.MustCompile(`\s*([>+~,(])\s*`)
	numbers  = regexp.MustCompile(`\d+|max|<`)
	zeros    = regexp.MustCompile(`\b0(?:px|(\.))`)
)

// Written is a selector of the page without what compilers added to it.
func Written(selector string) string {
	selector = ngHost.ReplaceAllString(scoping.ReplaceAllString(selector, ""), ":host")
	selector = class.ReplaceAllStringFunc(selector, func(name string) string {
		return strings.TrimSuffix("."+markup.PlainClass(name[1:]), ".")
	})
	return strings.ReplaceAll(selector, ":where()", "")
}

// canonical is the same for two spellings of a selector.
func canonical(selector string) string {
	selector = joints.ReplaceAllString(unscoped.ReplaceAllString(Written(selector), "$1"), "$1")
	return strings.Join(strings.Fields(strings.NewReplacer(`"`, "", "'", "", "::", ":", "*:", ":").Replace(selector)), " ")
}

func canonicalValue(value string) string {
	return strings.Join(strings.Fields(zeros.ReplaceAllString(strings.ToLower(value), "0$1")), "")
}

// Terms are the words to search a project for a rule.
func Terms(rule wire.Rule) (terms []string) {
	terms = strings.FieldsFunc(Written(rule.Selector), func(r rune) bool { return strings.ContainsRune(" .#>+~:()[]=\"-_", r) })
	for _, d := range rule.Declarations {
		terms = append(terms, d.Property, d.Property+" "+d.Value)
	}
	return terms
}

// related reports whether two properties are the same, or one is a shorthand that sets the other.
func related(a, b string) bool { return a == b || sets(a, b) || sets(b, a) }

func sets(shorthand, property string) bool {
	switch shorthand {
	case "inset":
		return slices.Contains([]string{"top", "right", "bottom", "left"}, property)
	case "gap", "place-items", "place-content", "place-self":
		return strings.HasSuffix(property, "-"+strings.TrimPrefix(shorthand, "place-"))
	case "grid-area":
		return strings.HasPrefix(property, "grid-row") || strings.HasPrefix(property, "grid-column")
	case "flex-flow":
		return property == "flex-direction" || property == "flex-wrap"
	}
	return strings.HasPrefix(property, shorthand+"-")
}

// Find returns the block that fits a rule best. Of equals it takes the last, as the cascade does.
func (s Sheet) Find(rule wire.Rule) (best Found, found bool) {
	selector := canonical(rule.Selector)
	// A word that any spelling has turns most selectors away cheaply.
	words := strings.FieldsFunc(selector, func(r rune) bool { return r < 'a' || r > 'z' })
	fits := func(own string) bool {
		return (len(words) == 0 || strings.Contains(own, words[len(words)-1]) || strings.Contains(own, "_nghost")) && canonical(own) == selector
	}
	for _, b := range s.blocks {
		if !slices.ContainsFunc(b.selectors, fits) {
			continue
		}
		here := Found{At: b.at, Includes: b.includes, part: b.part, Points: conditionPoints(b.conditions, rule.Within)}
		for _, wanted := range rule.Declarations {
			points, at := 0.0, b.at
			for _, d := range b.declarations {
				own := 0.0
				if d.property == wanted.Property && canonicalValue(d.value) == canonicalValue(wanted.Value) {
					own, here.Literal = 4, true
				} else if related(d.property, wanted.Property) {
					own = 2
				}
				if own > points || own == 4 {
					points, at = own, d.at
				}
			}
			if here.Points += points; points > 0 && !here.Declared {
				here.At, here.Declared = at, true
			}
		}
		if !found || here.Points >= best.Points {
			here.Twice = found && here.Points == best.Points && (best.Twice || here.part != best.part)
			best, found = here, true
		}
	}
	return best, found
}

// conditionPoints compares at-rules by their number and their figures, since compilers respell them.
func conditionPoints(written, served []string) (points float64) {
	if len(written) == len(served) {
		points++
	}
	figures := func(conditions []string) string {
		return strings.ReplaceAll(strings.Join(numbers.FindAllString(strings.Join(conditions, " "), -1), " "), "max", "<")
	}
	if figures(written) == figures(served) {
		points += 2
	}
	if canonical(strings.Join(written, " ")) == canonical(strings.Join(served, " ")) {
		points++
	}
	return points
}
