package mcp

import (
	"fmt"
	"slices"
	"strings"

	"layoutdelta/bridge/wire"
)

// noteRules is how many rules a note gives for an element.
const noteRules = 3

func lineText(at wire.SourceLine) string {
	if at.Line == 0 {
		return quote(at.File, 200)
	}
	return quote(fmt.Sprintf("%s:%d", at.File, at.Line), 210)
}

func sourceText(source wire.Source) string {
	text := lineText(source.At) + " " + string(source.Certainty)
	for _, other := range source.Others {
		if other.File == source.At.File {
			text += fmt.Sprintf(", or line %d", other.Line)
		} else {
			text += ", or " + lineText(other)
		}
	}
	if source.Via != "" {
		text += ", made by <" + componentText(source.Via) + ">"
	}
	if source.Items > 1 {
		text += fmt.Sprintf(", item %d of %d", source.Item, source.Items)
	}
	for i, link := range source.Chain {
		if i == 0 {
			text += ", in " + componentText(link.Component)
		}
		if link.At != nil {
			text += " < " + lineText(*link.At)
		}
	}
	return text
}

func componentText(name string) string {
	parts := strings.SplitN(name, ".", 3)
	for i := range parts {
		parts[i] = word(parts[i])
	}
	return strings.Join(parts, ".")
}

func ruleText(rule wire.Rule) string {
	var declarations []string
	for _, d := range rule.Declarations {
		declarations = append(declarations, d.Property+": "+d.Value)
	}
	text := quote(strings.Join(declarations, "; "), 200) + " from "
	if rule.Parent {
		text = "parent's " + text
	}
	switch {
	case rule.Selector == "":
		return text + "the style attribute"
	case isUtility(rule):
		text += "tailwind class " + quote(strings.ReplaceAll(rule.Selector[1:], `\`, ""), 120)
	case rule.At != nil:
		text += quote(rule.Selector, 80) + " " + lineText(*rule.At)
	case rule.Maker != "":
		text += quote(rule.Selector, 80) + " of " + quote(rule.Maker, 60)
	default:
		text += quote(rule.Selector, 80)
	}
	queried := false
	for _, within := range rule.Within {
		if within != "@layer utilities" || rule.Maker == "" {
			text += " in " + quote(within, 80)
		}
		queried = queried || strings.HasPrefix(within, "@media") || strings.HasPrefix(within, "@container")
	}
	if rule.Inactive {
		return text + " (not active)"
	} else if queried {
		return text + " (active)"
	}
	return text
}

// writeLookup adds an element's source, and up to maxRules of its rules.
func writeLookup(out *report, lookup wire.Lookup, maxRules int) {
	if lookup.Source != nil {
		out.row("source", "%s", sourceText(*lookup.Source))
	}
	rules := merged(lookup.Rules)
	shown := slices.Clone(rules[:min(len(rules), maxRules)])
	// The parent's layout says more than the element's last rule does.
	if at := slices.IndexFunc(rules, func(r wire.Rule) bool { return r.Parent && !r.Inactive }); at >= maxRules && maxRules > 1 {
		shown[maxRules-1] = rules[at]
	}
	for _, rule := range shown {
		out.row("rule", "%s", ruleText(rule))
	}
	if more := len(rules) - len(shown); more > 0 {
		out.row("rule", "%d more: see element_inspect", more)
	}
	if lookup.Unread > 0 {
		out.row("rule", "%s from other origins could not be read", plural(lookup.Unread, "style sheet"))
	}
}

func isUtility(rule wire.Rule) bool {
	return rule.Maker == "tailwind" && strings.HasPrefix(rule.Selector, ".")
}

// merged makes one rule of the utility classes that apply under the same conditions.
func merged(all []wire.Rule) (rules []wire.Rule) {
	for _, rule := range all {
		at := slices.IndexFunc(rules, func(r wire.Rule) bool {
			return isUtility(r) && isUtility(rule) && r.Parent == rule.Parent && slices.Equal(r.Within, rule.Within)
		})
		if at < 0 {
			rules = append(rules, rule)
			continue
		}
		rules[at].Selector += " " + rule.Selector[1:]
		rules[at].Declarations = slices.Concat(rules[at].Declarations, rule.Declarations)
	}
	return rules
}
