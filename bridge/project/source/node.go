package source

import (
	"context"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"layoutdelta/bridge/project/checkout"
	"layoutdelta/bridge/project/markup"
	"layoutdelta/bridge/wire"
)

// CluesOf is what a web page's node still says once its element has gone.
func CluesOf(node wire.Node) wire.Clues {
	attrs := map[string]string{"id": node.Anchors.ID, "data-testid": node.Anchors.TestID, "class": node.Anchors.Class}
	for name, value := range attrs {
		if value == "" {
			delete(attrs, name)
		}
	}
	return wire.Clues{Element: wire.Markup{Tag: node.Kind, Attrs: attrs, Text: node.Text}}
}

func isAndroid(name string) bool {
	return slices.Contains([]string{".kt", ".java", ".xml"}, path.Ext(name))
}

// Node finds a node of an Android screen in the project at root: by the first hint that holds, else
// by its resource id, test tag, label and text. It returns nil if it cannot tell.
func Node(root string, node wire.Node, hints ...wire.Hint) *wire.Source {
	if root == "" {
		return nil
	}
	f := newFinder(context.Background(), root, wire.Clues{})
	var anchors []anchor
	for _, id := range []string{node.Anchors.ID, node.Anchors.TestID} {
		if _, name, found := strings.Cut(id, ":id/"); found {
			id = name
		}
		if id != "" {
			anchors = append(anchors, anchor{"@+id/" + id, 8}, anchor{"testTag(" + strconv.Quote(id), 3}, anchor{strconv.Quote(id), 4})
		}
	}
	for _, text := range slices.Compact([]string{node.Text, node.Anchors.Label}) {
		if text != "" {
			anchors = append(anchors, anchor{`"` + text + `"`, 4})
			for _, name := range f.stringNames(text) {
				anchors = append(anchors, anchor{"@string/" + name, 4}, anchor{"R.string." + name, 4})
			}
		}
	}
	var hinted *wire.Source
	for _, h := range hints {
		found := f.checkCall(h, node.Kind, anchors)
		if found != nil && (hinted == nil || found.At.Line != 0) {
			hinted = found
		}
		if hinted != nil && hinted.Certainty == wire.Exact {
			return hinted
		} else if hinted != nil && hinted.At.Line != 0 {
			break
		}
	}
	query := checkout.Query{Accept: isAndroid}
	for _, a := range anchors {
		query.Terms = append(query.Terms, a.text)
	}
	found := f.best(query, func(file checkout.File) []candidate { return byTag(file, anchored(file, anchors, isCode)) })
	// An anchor corrects a hinted line only within its file: elsewhere it is an argument being passed.
	if found.certainty == "" || hinted != nil && hinted.At.Line != 0 && hinted.At.File != found.at.File {
		return hinted
	}
	return f.source(found)
}

func isCode(line string) bool {
	line = strings.TrimSpace(line)
	return !slices.ContainsFunc([]string{"//", "*", "<!--", "<string", "tools:"}, func(start string) bool { return strings.HasPrefix(line, start) })
}

// byTag gives the points of a layout's attributes to the line on which their view starts.
func byTag(file checkout.File, lines []candidate) (views []candidate) {
	if path.Ext(file.Path) != ".xml" || len(lines) == 0 {
		return lines
	}
	for _, tag := range markup.Scan(file.Text) {
		view := candidate{at: wire.SourceLine{File: file.Path, Line: tag.Line}}
		for ; len(lines) > 0 && lines[0].at.Line <= tag.EndLine; lines = lines[1:] {
			view.Points += lines[0].Points
		}
		if view.Points > 0 {
			views = append(views, view)
		}
	}
	return views
}

var stringResource = regexp.MustCompile(`<string\s+name="([\w.]+)"[^>]*>"?(.*?)"?</string>`)

// stringNames returns the names of the string resources that have a text, in any language.
func (f *finder) stringNames(text string) (names []string) {
	query := checkout.Query{Required: "string " + text, Accept: func(name string) bool { return strings.Contains(name, "/values") && isAndroid(name) }}
	unescape := strings.NewReplacer(`\'`, "'", `\"`, `"`, "&amp;", "&", "&lt;", "<")
	f.files.Search(query, func(files []checkout.File) bool {
		for _, file := range files {
			for _, found := range stringResource.FindAllStringSubmatch(file.Text, -1) {
				if unescape.Replace(found[2]) == text && !slices.Contains(names, found[1]) {
					names = append(names, found[1])
				}
			}
		}
		return len(names) > 0
	})
	return names
}

// callReach is how many lines below its start a call's arguments are looked for.
const callReach = 8

// checkCall holds a hint at a composable's call against the disk. An installed app may be older than
// the file, so its line is exact only if the call is there with one of the node's anchors.
func (f *finder) checkCall(h wire.Hint, kind string, anchors []anchor) *wire.Source {
	if h.Component != nil {
		kind = h.Component.Tag
	}
	files := f.read(h.File)
	if len(files) > 1 && h.Owner != "" {
		files = slices.DeleteFunc(files, func(file checkout.File) bool { return !hasWord(file.Text, h.Owner) })
	}
	if len(files) != 1 {
		return nil
	}
	found := &wire.Source{At: wire.SourceLine{File: files[0].Path}, Certainty: wire.FileOnly}
	if h.Owner != "" {
		found.Chain = []wire.Rendering{{Component: h.Owner}}
	}
	line, _ := files[0].Line(h.Line)
	if !hasWord(line, kind) {
		return found
	}
	found.At.Line, found.Certainty = h.Line, wire.Fitted
	call := line
	for next := 1; next <= callReach && strings.Count(call, "(") > strings.Count(call, ")"); next++ {
		line, _ = files[0].Line(h.Line + next)
		call += line
	}
	if slices.ContainsFunc(anchors, func(a anchor) bool { return hasWord(call, a.text) }) {
		found.Certainty = wire.Exact
	}
	return found
}
