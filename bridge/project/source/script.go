package source

import (
	"context"
	"errors"
	"unicode/utf16"

	"layoutdelta/bridge/project/checkout"
	"layoutdelta/bridge/project/devserver"
	"layoutdelta/bridge/wire"
)

// Script returns the project's line for a line and column, both from 1, of a script that a page runs.
// It reports false for a library's code, and for code that it cannot place.
func Script(ctx context.Context, root, page, script string, line, column int) (wire.SourceLine, bool) {
	return newFinder(ctx, root, wire.Clues{Page: page}).script(script, line, column)
}

// ScriptOffset is Script for a place that is counted in UTF-16 units from the script's start.
func ScriptOffset(ctx context.Context, root, page, script string, offset int) (wire.SourceLine, bool) {
	f := newFinder(ctx, root, wire.Clues{Page: page})
	if root == "" || checkout.Package(script) != "" {
		return wire.SourceLine{}, false
	}
	code, err := f.server.Get(ctx, script, "*/*")
	if err != nil {
		return wire.SourceLine{}, false
	}
	line, column := 1, 1
	for _, r := range code {
		if offset -= utf16.RuneLen(r); offset < 0 {
			break
		} else if column += utf16.RuneLen(r); r == '\n' {
			line, column = line+1, 1
		}
	}
	return f.script(script, line, column)
}

func (f *finder) script(script string, line, column int) (wire.SourceLine, bool) {
	if f.root == "" {
		return wire.SourceLine{}, false
	}
	at, err := f.original(script, line, column)
	if !errors.Is(err, devserver.ErrNoMap) {
		for _, file := range f.read(at.File) {
			if _, exists := file.Line(at.Line); exists {
				return wire.SourceLine{File: file.Path, Line: at.Line}, true
			}
		}
		return wire.SourceLine{}, false
	}
	// With no map the script may be the file itself, which its line will show.
	code, _ := f.server.Get(f.ctx, script, "*/*")
	served, exists := checkout.File{Text: code}.Line(line)
	for _, file := range f.read(servedFile(script)) {
		if written, _ := file.Line(line); exists && written == served {
			return wire.SourceLine{File: file.Path, Line: line}, true
		}
	}
	return wire.SourceLine{}, false
}
