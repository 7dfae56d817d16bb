package wire

// Certainty says how a source line was arrived at.
type Certainty string

// The certainties. Exact: the page named the line, and the element is written there. Fitted: the
// line was found or corrected by the element's tag, attributes and text. FileOnly: no line is known.
var (
	Exact    = enum[Certainty]("exact")
	Fitted   = enum[Certainty]("matched")
	FileOnly = enum[Certainty]("file")
)

// SourceLine is a line of a project's file. File is relative to the project, with forward slashes.
// Line counts from 1, and is 0 when only the file is known.
type SourceLine struct {
	File string `json:"file"`
	Line int    `json:"line,omitempty"`
}

// Source is where an element is written, as checked on disk.
type Source struct {
	At        SourceLine `json:"at"`
	Certainty Certainty  `json:"certainty"`
	// Via is the library's component that is written at that line, when it makes the element.
	Via string `json:"via,omitempty"`
	// Chain lists the components that rendered the element, innermost first.
	Chain []Rendering `json:"chain,omitempty"`
	// Others are lines that fit nearly as well.
	Others []SourceLine `json:"others,omitempty"`
	// Item counts from 1 among Items, when the line is rendered once for each item of a list.
	Item  int `json:"item,omitempty"`
	Items int `json:"items,omitempty"`
}

// Rendering is a component, and the line that uses it if that is known.
type Rendering struct {
	Component string      `json:"component"`
	At        *SourceLine `json:"at,omitempty"`
}

// Declaration is a CSS property and its value, which ends in "!important" if it is.
type Declaration struct {
	Property string `json:"property"`
	Value    string `json:"value"`
}

// Rule is a CSS rule, with those of its declarations that win.
type Rule struct {
	// Selector has its nesting resolved. It is empty for the style attribute.
	Selector     string        `json:"selector,omitempty"`
	Declarations []Declaration `json:"declarations,omitempty"`
	// Within are the at-rules around it, outermost first, such as "@media (width >= 600px)".
	Within []string `json:"within,omitempty"`
	// Inactive marks a rule that would win if its media or container query held.
	Inactive bool `json:"inactive,omitempty"`
	// Parent marks a flex or grid rule of the element's parent.
	Parent bool `json:"parent,omitempty"`
	// At is the line of the first declaration. Maker stands in for it when no file of the project
	// holds the rule: a package, or a generator such as "tailwind" or "emotion".
	At    *SourceLine `json:"at,omitempty"`
	Maker string      `json:"maker,omitempty"`
}

// Lookup is what a project says about an element. Every part may be missing.
type Lookup struct {
	Source *Source `json:"source,omitempty"`
	Rules  []Rule  `json:"rules,omitempty"`
	// Unread counts the style sheets that the page may not read, whose rules could be the winners.
	Unread int `json:"unread,omitempty"`
}

// Markup is an element or a component as it might be written.
type Markup struct {
	Tag string `json:"tag"`
	// Attrs holds "" for a value that is unknown.
	Attrs map[string]string `json:"attrs,omitempty"`
	// Text is what it holds itself, rather than through a child.
	Text string `json:"text,omitempty"`
	// It is the Nth, from 1, Of the siblings that have its name. Both are 0 when unknown.
	Nth int `json:"nth,omitempty"`
	Of  int `json:"of,omitempty"`
}

// Hint is a page's word on where something is written. Nothing in it is trusted.
type Hint struct {
	// File is a path in any form. Script is the address of generated code, and Line and Column are then
	// in that code. Both count from 1, and are 0 when unknown.
	File   string `json:"file,omitempty"`
	Script string `json:"script,omitempty"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
	// Shifted marks a line that a bundler's preamble may have pushed down.
	Shifted bool `json:"shifted,omitempty"`
	// Renewed marks a place that the framework gives anew at each hot update.
	Renewed bool `json:"renewed,omitempty"`
	// Around marks the place of the nearest ancestor that has one, for an element that has none.
	Around bool `json:"around,omitempty"`
	// Owner is the component whose code has the line.
	Owner string `json:"owner,omitempty"`
	// Component is what the line uses. Without it, the line has the element itself.
	Component *Markup `json:"component,omitempty"`
	// Nest is the line's tag and those around it in the same template, innermost first.
	Nest []Markup `json:"nest,omitempty"`
}

// SheetClue says where a style sheet came from.
type SheetClue struct {
	File string `json:"file,omitempty"`
	URL  string `json:"url,omitempty"`
	// Text is given for a style element that carries a source map.
	Text  string `json:"text,omitempty"`
	Maker string `json:"maker,omitempty"`
	// Host is the tag whose shadow tree has the sheet.
	Host string `json:"host,omitempty"`
}

// RuleClue is a rule as the page has it.
type RuleClue struct {
	Rule  Rule `json:"rule"`
	Sheet int  `json:"sheet"`
}

// Repeat says that an element's ancestor Up steps above it, or the element itself, is one of several
// siblings that each hold the like of it. Marked says that a class or a list tag makes them alike.
type Repeat struct {
	Up     int  `json:"up"`
	Item   int  `json:"item"`
	Items  int  `json:"items"`
	Marked bool `json:"marked"`
}

// Clues is all that a page knows of where an element and its rules are written.
type Clues struct {
	// Page is the address of the element's frame, which loaded at LoadedAt, in Unix milliseconds.
	Page     string `json:"page"`
	LoadedAt int64  `json:"loadedAt"`
	Element  Markup `json:"element"`
	// Ancestors start with the parent. Before and After are the siblings next to the element.
	Ancestors []Markup `json:"ancestors,omitempty"`
	Children  []Markup `json:"children,omitempty"`
	Before    *Markup  `json:"before,omitempty"`
	After     *Markup  `json:"after,omitempty"`
	// Hints start with the element's own, and go outwards through the components that rendered it.
	Hints []Hint `json:"hints,omitempty"`
	// Annotated says that the server's HTML has source attributes which a script has since removed.
	Annotated bool        `json:"annotated,omitempty"`
	Repeats   []Repeat    `json:"repeats,omitempty"`
	Rules     []RuleClue  `json:"rules,omitempty"`
	Sheets    []SheetClue `json:"sheets,omitempty"`
	Unread    int         `json:"unread,omitempty"`
}

// ClueQuery names one element. Properties are those whose winning rules are wanted; with none, the
// ones that place the element, and its parent's flex or grid rules.
type ClueQuery struct {
	Selector   string   `json:"selector"`
	Properties []string `json:"properties,omitempty"`
}

// SourceQuery asks about the elements that the user has just selected in a tab.
type SourceQuery struct {
	Tab   Tab    `json:"tab"`
	Nodes []Node `json:"nodes,omitempty"`
}

// Located is the source of the first of them, and the project that it is in.
type Located struct {
	Project string  `json:"project,omitempty"`
	Source  *Source `json:"source,omitempty"`
}

// Before AskClues, whoever carries it runs the extension's sources.js in the frame's main world.
var (
	AskClues   = method[ClueQuery, Clues](ProbeSide, "clues")
	FindSource = method[SourceQuery, Located](HubSide, "source.find")
)
