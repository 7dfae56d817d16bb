// Package markup finds the tags in a source file, and says how well each fits an element of a page.
// One forgiving scanner reads HTML, JSX and every template language that keeps HTML's brackets.
package markup

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf16"
)

// Tag is an opening tag. Lines count from 1, and so does Column, in UTF-16 units as browsers count.
type Tag struct {
	Name                  string
	Line, EndLine, Column int
	// Owner is the top-level definition that the tag is in.
	Owner string

	attrs  []attr
	spread bool
	// texts are the runs of literal text that it holds itself, and codes the expressions among them.
	texts, codes          []string
	parent, before, after *Tag
	children              []*Tag
	// families are the children by name, and turn is its place in its own. Both are set by twins.
	families map[string][]*Tag
	turn     int
	// codeEnd is where the expression that is being read in it ends.
	codeEnd int
}

type attr struct {
	name, value string
	computed    bool
}

// Parent returns the tag around this one; nil if there is none.
func (t *Tag) Parent() *Tag { return t.parent }

// Codes returns the expressions that the tag holds itself.
func (t *Tag) Codes() []string { return t.codes }

// HasAttr reports whether an attribute's name starts with prefix.
func (t *Tag) HasAttr(prefix string) bool {
	return slices.ContainsFunc(t.attrs, func(a attr) bool { return strings.HasPrefix(a.name, prefix) })
}

// Attr returns the value of an attribute as it is written.
func (t *Tag) Attr(name string) string {
	if at := slices.IndexFunc(t.attrs, func(a attr) bool { return a.name == name }); at >= 0 {
		return t.attrs[at].value
	}
	return ""
}

const (
	voids = " area base br col embed hr img input link meta source track wbr "
	// repeats close themselves when the next of their kind opens.
	repeats = " li p td th tr option dt dd "
	// maxDepth bounds the nesting that is followed, and maxTag the bytes in a tag outside its expressions.
	maxDepth = 200
	maxTag   = 8 << 10
)

func among(list, name string) bool { return strings.Contains(list, " "+name+" ") }

var definition = regexp.MustCompile(`^(?:export\s+)?(?:default\s+)?(?:async\s+)?(?:function|class|const|let|var)\s+([\pL_$][\pL\d_$]*)`)

type scanner struct {
	text string
	// braces gives the place after the } that closes a {, and closed the names that have an end tag.
	braces map[int]int
	closed map[string]bool
	tags   []*Tag
	spans  [][2]int
	// marks remembers the last search for each mark, and wasted counts the bytes read as tags that
	// were none. Together they keep the work linear in a file that is full of unclosed things.
	marks  map[string][2]int
	wasted int
}

// Scan returns the tags of a file, in order.
func Scan(text string) []*Tag {
	s := scanner{text: text, braces: map[int]int{}, closed: map[string]bool{}, marks: map[string][2]int{}}
	var open []int
	for i := range len(text) {
		if text[i] == '{' {
			open = append(open, i)
		} else if text[i] == '}' && len(open) > 0 {
			s.braces[open[len(open)-1]], open = i+1, open[:len(open)-1]
		} else if strings.HasPrefix(text[i:], "</") {
			s.closed[s.name(i+2)] = true
		}
	}
	s.content(0, len(text), 0)
	s.place()
	return s.tags
}

func isNamePart(b byte) bool {
	return b >= 0x80 || b|0x20 >= 'a' && b|0x20 <= 'z' || b >= '0' && b <= '9' || strings.IndexByte("-_.:", b) >= 0
}

func (s *scanner) name(at int) string {
	end := at
	for end < len(s.text) && isNamePart(s.text[end]) {
		end++
	}
	return s.text[at:end]
}

// past returns the place after the next mark, or the end of the text.
func (s *scanner) past(at int, mark string) int {
	last, known := s.marks[mark]
	if !known || at < last[0] || at > last[1] {
		last = [2]int{at, len(s.text)}
		if found := strings.Index(s.text[at:], mark); found >= 0 {
			last[1] = at + found
		}
		s.marks[mark] = last
	}
	return min(last[1]+len(mark), len(s.text))
}

// comment returns the end of the comment that starts at a place; 0 if none does. A script's comment
// counts only at the start of a line or of an expression, since text and addresses have slashes too.
func (s *scanner) comment(at int) int {
	rest := s.text[at:]
	if strings.HasPrefix(rest, "<!--") {
		return s.past(at, "-->")
	} else if !strings.HasPrefix(rest, "/*") && !strings.HasPrefix(rest, "//") {
		return 0
	} else if before := strings.TrimRight(s.text[:at], " \t"); before != "" && !strings.ContainsAny(before[len(before)-1:], "\n{") {
		return 0
	} else if rest[1] == '*' {
		return s.past(at, "*/")
	}
	return s.past(at, "\n")
}

// code returns the end of the template expression that starts at a place; 0 if none does.
func (s *scanner) code(at int) int {
	switch rest := s.text[at:]; {
	case rest[0] == '{':
		return s.braces[at]
	case strings.HasPrefix(rest, "${"):
		return s.braces[at+1]
	case strings.HasPrefix(rest, "<%"), strings.HasPrefix(rest, "<?"):
		return s.past(at+2, rest[1:2]+">")
	}
	return 0
}

// content reads tags, text and expressions. Expressions are read too, since JSX has tags in them.
func (s *scanner) content(at, end, depth int) {
	open := []*Tag{{}}
	for textStart := at; at < end; {
		if strings.IndexByte("<{$/", s.text[at]) < 0 {
			at++
			continue
		}
		top, start := open[len(open)-1], at
		if skip := s.comment(at); skip > 0 {
			at = skip
		} else if skip := s.code(at); skip > 0 {
			if at++; start >= top.codeEnd {
				top.addText(s.text, textStart, start)
				top.codes, top.codeEnd = append(top.codes, s.text[start:skip]), skip
			}
		} else if strings.HasPrefix(s.text[at:], "</") {
			name := s.name(at + 2)
			at += len("</>") + len(name)
			for i := len(open) - 1; i > 0; i-- {
				if open[i].Name == name {
					open = open[:i]
					break
				}
			}
		} else if tag, after, empty := s.tag(at, depth); tag != nil {
			if at = after; top.Name == tag.Name && among(repeats, tag.Name) {
				open = open[:len(open)-1]
			}
			if len(open) > 1 {
				open[len(open)-1].adopt(tag)
			}
			if tag.Name == "style" && !empty {
				at = s.past(at, "</style")
			} else if !empty && len(open) < maxDepth {
				open = append(open, tag)
			}
		} else {
			at++
			continue
		}
		top.addText(s.text, textStart, start)
		textStart = at
	}
}

func (t *Tag) addText(text string, start, end int) {
	if start = max(start, t.codeEnd); start < end && t.Name != "" {
		// Angular's and Razor's control flow is not text.
		if run := strings.TrimSpace(text[start:end]); run != "" && run[0] != '@' {
			t.texts = append(t.texts, run)
		}
	}
}

func (t *Tag) adopt(child *Tag) {
	if child.parent = t; len(t.children) > 0 {
		child.before = t.children[len(t.children)-1]
		child.before.after = child
	}
	t.children = append(t.children, child)
}

// tag reads the opening tag at a place, if one is there. An empty tag has no content.
func (s *scanner) tag(start, depth int) (tag *Tag, end int, empty bool) {
	if s.text[start] != '<' || s.wasted > 4*len(s.text)+maxTag {
		return nil, 0, false
	}
	name := s.name(start + 1)
	if name == "" || name[0] < 'A' {
		return nil, 0, false
	}
	tag = &Tag{Name: name}
	end, inner, isTag := s.attributes(tag, start+1+len(name))
	empty = s.text[end-2] == '/' || among(voids, name)
	typeArgument := !empty && !s.closed[name] && start > 0 && isNamePart(s.text[start-1]) && !among(repeats, name)
	if !isTag || typeArgument {
		s.wasted += min(end-start, maxTag)
		return nil, 0, false
	}
	s.tags, s.spans = append(s.tags, tag), append(s.spans, [2]int{start, end})
	for _, span := range inner {
		if depth < 8 {
			s.content(span[0], span[1], depth+1)
		}
	}
	return tag, end, empty
}

// attributes reads to the end of a tag, and returns that place and the expressions on the way.
func (s *scanner) attributes(tag *Tag, at int) (end int, inner [][2]int, isTag bool) {
	for limit := at + maxTag; at < min(limit, len(s.text)); {
		b := s.text[at]
		if skip := max(s.comment(at), s.code(at)); skip > 0 {
			tag.spread = tag.spread || b != '/'
			at = skip
		} else if b == '>' {
			return at + 1, inner, true
		} else if b <= ' ' || b == '/' {
			at++
		} else if strings.IndexByte("<=;&|}\"'`", b) >= 0 {
			return at, nil, false
		} else {
			start := at
			for at < len(s.text) && s.text[at] > ' ' && strings.IndexByte("=<>/{", s.text[at]) < 0 {
				at++
			}
			a := attr{name: s.text[start:max(at, start+1)]}
			if at = max(at, start+1); at+1 < len(s.text) && s.text[at] == '=' {
				start = at + 1
				if at = s.value(&a, start); s.text[start] == '{' {
					inner, limit = append(inner, [2]int{start, at}), limit+at-start
				}
			}
			tag.attrs = append(tag.attrs, a)
		}
	}
	return at, nil, false
}

// value reads an attribute's value, and returns its end.
func (s *scanner) value(a *attr, start int) int {
	quote, at := s.text[start], start
	quoted := quote == '"' || quote == '\''
	if quoted {
		start, at = start+1, at+1
	}
	for at < len(s.text) && at-start < maxTag {
		b := s.text[at]
		if skip := s.code(at); skip > 0 {
			a.computed, at = true, skip
		} else if quoted && b == quote {
			a.value = s.text[start:at]
			return at + 1
		} else if !quoted && (b <= ' ' || b == '>' || strings.HasPrefix(s.text[at:], "/>")) {
			break
		} else {
			at++
		}
	}
	a.value = s.text[start:at]
	return at
}

// place gives every tag its position and owner, in one pass over the text.
func (s *scanner) place() {
	line, column, at, owner := 1, 1, 0, ""
	for i, tag := range s.tags {
		start, end := s.spans[i][0], s.spans[i][1]
		for offset, r := range s.text[at:max(at, start)] {
			if column == 1 && r >= 'a' && r <= 'v' {
				if found := definition.FindStringSubmatch(s.text[at+offset : min(at+offset+120, len(s.text))]); found != nil {
					owner = found[1]
				}
			}
			if column += utf16.RuneLen(r); r == '\n' {
				line, column = line+1, 1
			}
		}
		at = max(at, start)
		tag.Line, tag.EndLine, tag.Column, tag.Owner = line, line+strings.Count(s.text[start:end], "\n"), column, owner
	}
}
