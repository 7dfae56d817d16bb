package mcp

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"layoutdelta/bridge/wire"
)

// Markdown writes an unsent note for pasting into any agent's chat.
func Markdown(note wire.Note) string {
	var out report
	writePick(&out, note.Pick)
	// No line of the block starts with a backtick, so the page cannot close the fence.
	return strings.TrimSpace(fmt.Sprintf("%s\n\nUnits: %s\n\n```\n%s\n```", note.Text, unitText(note.Pick), &out)) + "\n"
}

func unitText(pick wire.Pick) string {
	if pick.Page.Unit == "dp" {
		return "dp"
	}
	return "css px"
}

func writeNote(out *report, delivery wire.Delivery) {
	note := delivery.Note
	out.say("requestId: %s", note.RequestID)
	if note.Text == "" {
		out.say("The user wrote nothing: make the edit below real.")
	} else {
		out.say("The user wrote: %s", defuse(strconv.QuoteToGraphic(note.Text)))
	}
	out.say("Sent %s. Units: %s", time.UnixMilli(note.SentAt).Format(time.TimeOnly), unitText(note.Pick))
	if note.Requeued {
		out.say("An agent had this note before, so it may be half done: check the code first.")
	}
	for _, earlier := range delivery.Earlier {
		turn := fmt.Sprintf("Earlier (%s, %s): user %s", earlier.RequestID, earlier.State, quote(earlier.Text, 120))
		if n := len(earlier.Replies); n > 0 {
			turn += ", agent " + quote(earlier.Replies[n-1].Text, 120)
		}
		out.say("%s", defuse(turn))
	}
	if note.Picture != "" {
		out.say("Screenshot: %s", note.Picture)
	}
	for _, path := range note.Pasted {
		out.say("The user pasted: %s", path)
	}
	writeRecording(out, note.Timeline)
	writePick(out, note.Pick)
}

func writePick(out *report, pick wire.Pick) {
	writePage(out, pick.Page)
	if pick.Region != nil {
		out.row("region", "%s, marked by the user inside this element:", boxText(*pick.Region))
	}
	// Every element has its source and its edit. The first has its surroundings too, however long the
	// user's words were, and those after it do while there is room.
	size := func(target wire.Target, brief bool) int {
		trial := report{inData: true}
		writeTarget(&trial, target, pick.Region != nil, brief)
		return trial.text.Len()
	}
	room, detailed := budget-600-out.text.Len(), 0
	for _, target := range pick.Targets {
		room -= size(target, true)
	}
	for i, target := range pick.Targets {
		if room -= size(target, false) - size(target, true); i == 0 || room >= 0 {
			detailed++
		}
		writeTarget(out, target, pick.Region != nil, i >= detailed)
	}
	if brief := len(pick.Targets) - detailed; brief > 0 {
		out.say("Rules and surroundings were left out for the last %s: see element_inspect.", plural(brief, "element"))
	}
}

func writeTarget(out *report, target wire.Target, region, brief bool) {
	node, lookup := target.Node, or(target.Lookup, wire.Lookup{})
	out.row("element", "%s %s", nameText(node, 80), boxText(node.Box))
	if brief {
		writeLookup(out, wire.Lookup{Source: lookup.Source}, 0)
	} else {
		writeLookup(out, lookup, noteRules)
		writeSurroundings(out, target, region)
	}
	if target.Edit != nil {
		out.row("edit", "%s", editText(node, *target.Edit))
	}
}

func writeSurroundings(out *report, target wire.Target, region bool) {
	out.row("anchors", "%s", anchorsText(target.Node.Anchors))
	if frame := target.Locator.Frame; frame != "" {
		out.row("frame", "%s", quote(frame, 200))
	}
	if props := propsText(target.Node.Props); props != "" && len(or(target.Lookup, wire.Lookup{}).Rules) == 0 {
		out.row("style", "%s", props)
	}
	if len(target.Ancestors) > 0 {
		out.row("parent", "%s", ancestorsText(target))
	}
	for _, sibling := range target.Siblings {
		out.row("sibling", "%s %s", nameText(sibling, 30), boxText(sibling.Box))
	}
	if region {
		for _, child := range target.Children {
			out.row("child", "%s %s", nameText(child, 30), boxText(child.Box))
		}
	}
}

// ancestorsText describes the first ancestor that is more than a wrapper, and names the others.
func ancestorsText(target wire.Target) string {
	placer := max(0, slices.IndexFunc(target.Ancestors, func(n wire.Node) bool { return boxText(n.Box) != boxText(target.Node.Box) }))
	parts := make([]string, len(target.Ancestors))
	for i, n := range target.Ancestors {
		switch parts[i] = kindText(n); {
		case i < placer:
			parts[i] += " (same box)"
		case i == placer:
			parts[i] = fmt.Sprintf("%s %s %s%s", word(n.Ref), parts[i], boxText(n.Box), layoutText(n))
		}
	}
	return strings.Join(parts, " < ")
}

var edgeNames = map[wire.Edge]string{
	wire.Left: "left", wire.Right: "right", wire.Top: "top", wire.Bottom: "bottom",
	wire.CenterX: "horizontal centre", wire.CenterY: "vertical centre",
}

func editText(node wire.Node, edit wire.Edit) string {
	if edit.Hidden {
		return "hidden: it should not show"
	}
	var relations []string
	for _, snap := range edit.Snaps {
		relations = append(relations, fmt.Sprintf("%s meets %s of %s", edgeNames[snap.Edge], edgeNames[snap.ToEdge], word(snap.To.Ref)))
	}
	if edit.After != nil {
		relations = append(relations, "now after "+nameText(*edit.After, 30))
	}
	if edit.Before != nil {
		relations = append(relations, "now before "+nameText(*edit.Before, 30))
	}
	if edit.Nudged {
		relations = append(relations, "nudged, so exact")
	}
	text := deltaText(edit.Delta) + " to " + boxText(node.Box.Plus(edit.Delta))
	if len(relations) > 0 {
		text += ": " + strings.Join(relations, ", ")
	}
	return text
}

// loopText keeps an agent listening. answering are the notes that this result has just delivered.
func loopText(standing wire.Standing, answering ...string) string {
	var others []string
	for _, id := range standing.Unanswered {
		if len(answering) != 1 || id != answering[0] {
			others = append(others, id)
		}
	}
	text := fmt.Sprintf("Call wait_for_message(round=%d).", standing.Round)
	if len(answering) == 1 {
		text = fmt.Sprintf("Reply with reply_in_window(requestId=%q), then wait_for_message(round=%d).", answering[0], standing.Round)
	}
	if standing.Queued > 0 {
		text = fmt.Sprintf("%d more queued. %s", standing.Queued, text)
	}
	if len(others) > 0 {
		text = fmt.Sprintf("Still to answer with reply_in_window: %s. %s", strings.Join(others, ", "), text)
	}
	return text
}
