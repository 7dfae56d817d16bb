package mcp

import (
	"fmt"
	"strings"

	"layoutdelta/bridge/wire"
)

var hindrances = map[wire.Hindrance]string{
	wire.NotRendered: "not rendered", wire.Invisible: "invisible", wire.Transparent: "transparent", wire.NoSize: "without size",
	wire.Clipped: "clipped", wire.OutOfView: "out of view", wire.Covered: "covered", wire.Disabled: "disabled",
	wire.Inert: "inert", wire.NoPointer: "deaf to the pointer", wire.Restless: "still moving",
}

// pageText leaves the address out if it is the one that the agent asked for.
func pageText(page wire.Page, asked string) string {
	text := fmt.Sprintf("%s %dx%d", quote(page.Title, 80), page.Width, page.Height)
	if page.URL != asked {
		text = quote(page.URL, 160) + " " + text
	}
	return "page " + text
}

// calledText is an item's name, or else what tells it apart, after a space.
func calledText(item wire.Item, limit int) string {
	if item.Name != "" {
		return " " + quote(item.Name, limit)
	} else if item.Hint != "" {
		return " (" + word(item.Hint) + ")"
	}
	return ""
}

func labelText(item wire.Item, limit int) string {
	return word(item.Ref) + " " + word(item.Role) + calledText(item, limit)
}

// stateText is an item's value and state, after a space.
func stateText(item wire.Item) string {
	text := ""
	if item.Value != "" {
		text = " = " + quote(item.Value, 60)
	}
	for _, state := range item.State {
		text += " " + word(state)
	}
	return text
}

// markText is an obstacle in brief, after a space.
func markText(item wire.Item) string {
	switch o := item.Obstacle; {
	case o == nil:
		return ""
	case o.By == nil || o.By.Ref == item.Ref || o.Kind == wire.Transparent:
		return " " + hindrances[o.Kind]
	case o.Kind == wire.OutOfView:
		return " scrolled away"
	default:
		return " " + hindrances[o.Kind] + " by " + word(o.By.Ref)
	}
}

// obstacleText is an obstacle with all that is known of its cause.
func obstacleText(o wire.Obstacle, ref string) string {
	text := hindrances[o.Kind]
	if o.By != nil && o.By.Ref != ref {
		text += fmt.Sprintf(" by %s %s %s", word(o.By.Ref), kindText(*o.By), boxText(o.By.Box))
		if o.Kind == wire.Covered && o.By.Text != "" {
			text += " " + quote(o.By.Text, 30)
		}
	}
	if o.Property != "" {
		text += ", " + quote(o.Property, 60)
	}
	return text
}

func writeMatches(out *report, query wire.SearchQuery, found wire.Matches) {
	switch {
	case found.Total == 0 && query.Mode == wire.Semantic:
		out.say("No match. Try fewer words, or mode selector for CSS.")
	case found.Total == 0:
		out.say("No match.")
	case found.Total > len(found.Matches):
		out.say("The first %d of %d matches: narrow the query, or use page_map with a selector.", len(found.Matches), found.Total)
	default:
		out.say("%d found.", found.Total)
	}
	for _, match := range found.Matches {
		line := labelText(match.Item, 80) + stateText(match.Item)
		if o := match.Item.Obstacle; o == nil || o.Kind != wire.NotRendered {
			line += " " + boxText(match.Item.Box)
		}
		if line += markText(match.Item); match.Context != "" {
			line += " in " + quote(match.Context, 100)
		}
		out.data("%s", line)
	}
}

func writeInspection(out *report, in wire.Inspection) {
	if o := in.Item.Obstacle; o == nil {
		out.say("%s is visible. Units: %s", word(in.Node.Ref), unitText(wire.Pick{Page: in.Page}))
	} else {
		out.say("%s is %s. Units: %s", word(in.Node.Ref), hindrances[o.Kind], unitText(wire.Pick{Page: in.Page}))
		out.row("hidden", "%s", obstacleText(*o, in.Node.Ref))
	}
	element := word(in.Node.Ref) + " " + kindText(in.Node)
	if in.Item.Role != in.Node.Kind {
		element += " " + word(in.Item.Role)
	}
	in.Item.Hint = ""
	out.row("element", "%s%s%s %s%s", element, calledText(in.Item, 80), stateText(in.Item), boxText(in.Node.Box), layoutText(in.Node))
	rows := [][2]string{{"anchors", anchorsText(in.Node.Anchors)}, {"has", propsText(in.Node.Props)}, {"box", propsText(in.Model)}, {"placed", propsText(in.Placement)}}
	if p := in.Parent; p != nil {
		rows = append(rows, [2]string{"parent", fmt.Sprintf("%s %s %s%s", word(p.Ref), kindText(*p), boxText(p.Box), layoutText(*p))})
	}
	var contexts []string
	for _, n := range in.Stacking {
		contexts = append(contexts, fmt.Sprintf("%s %s (%s)", word(n.Ref), kindText(n), propsText(n.Props)))
	}
	rows = append(rows, [2]string{"stacking", strings.Join(contexts, " < ")}, [2]string{"styles", propsText(in.Styles)})
	for _, a := range in.Animations {
		rows = append(rows, [2]string{"playing", playingText(a)})
	}
	for _, row := range rows {
		if row[1] != "" {
			out.row(row[0], "%s", row[1])
		}
	}
	writeLookup(out, in.Lookup, len(in.Lookup.Rules))
}

func playingText(a wire.Playing) string {
	times := ""
	if a.Iterations == 0 {
		times = ", endless"
	} else if a.Iterations != 1 {
		times = ", " + number(a.Iterations) + " times"
	}
	return fmt.Sprintf("%s of %s, %s ms %s%s, %s at %s%%", quote(a.Name, 40), quote(strings.Join(a.Properties, " "), 80),
		whole(a.Duration), quote(a.Easing, 50), times, word(a.State), whole(100*a.Progress))
}
