package mcp

import (
	"fmt"
	"strings"

	"layoutdelta/bridge/wire"
)

// writeTree prints as many nodes as the budget holds, the shallowest first.
func writeTree(out *report, tree wire.Tree) {
	children := map[string][]wire.Node{}
	for _, node := range tree.Nodes {
		children[node.Parent] = append(children[node.Parent], node)
	}
	type entry struct {
		node  wire.Node
		depth int
	}
	lines, room := map[string]string{}, budget-900
	var queue []entry
	for _, root := range children[""] {
		queue = append(queue, entry{root, 0})
	}
	for ; len(queue) > 0; queue = queue[1:] {
		e := queue[0]
		line := strings.Repeat(" ", e.depth) + treeLine(e.node)
		if room -= len(line) + len(" +999 more\n"); room < 0 {
			break
		}
		lines[e.node.Ref] = line
		for _, child := range children[e.node.Ref] {
			queue = append(queue, entry{child, e.depth + 1})
		}
	}

	out.say("%s, each as ref, kind, size @ position (%s). Indent is depth.", plural(len(lines), "node"), unitText(wire.Pick{Page: tree.Page}))
	writePage(out, tree.Page)
	cut := false
	var write func(parent string)
	write = func(parent string) {
		for _, node := range children[parent] {
			line, shown := lines[node.Ref]
			if !shown {
				continue
			}
			more := node.More
			for _, child := range children[node.Ref] {
				if lines[child.Ref] == "" {
					more++
				}
			}
			if more > 0 {
				line, cut = fmt.Sprintf("%s +%d more", line, more), true
			}
			out.data("%s", line)
			write(node.Ref)
		}
	}
	write("")
	if cut {
		out.say(`"+N more" counts children left out: pass that node's ref as selector.`)
	}
}

func treeLine(n wire.Node) string {
	line := word(n.Ref) + " " + kindText(n)
	if n.Anchors.TestID != "" {
		line += " testid " + quote(n.Anchors.TestID, 40)
	}
	if n.Text != "" {
		line += " " + quote(n.Text, 40)
	} else if n.Anchors.Label != "" {
		line += " label " + quote(n.Anchors.Label, 40)
	}
	return line + " " + boxText(n.Box) + layoutText(n)
}
