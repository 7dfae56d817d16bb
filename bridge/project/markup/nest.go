package markup

import (
	"slices"
	"strconv"
	"strings"

	"layoutdelta/bridge/wire"
)

// isTransparent reports whether the tag only groups or repeats what is in it.
func (t *Tag) isTransparent() bool {
	return among(" template ng-container ng-template Fragment React.Fragment For Show Suspense Transition ", t.Name)
}

// written returns the children, looking through transparent ones.
func (t *Tag) written() (children []*Tag) {
	for _, child := range t.children {
		if child.isTransparent() {
			children = append(children, child.written()...)
		} else {
			children = append(children, child)
		}
	}
	return children
}

// solid returns the tag, or else its nearest ancestor, that is not transparent; nil if there is none.
func (t *Tag) solid() *Tag {
	for t != nil && t.isTransparent() {
		t = t.parent
	}
	return t
}

// twins returns the tags of this one's name that are written side by side with it, itself among them.
func (t *Tag) twins() []*Tag {
	parent := t.parent.solid()
	if parent == nil {
		return nil
	}
	if parent.families == nil {
		parent.families = map[string][]*Tag{}
		for _, child := range parent.written() {
			child.turn = len(parent.families[child.Name])
			parent.families[child.Name] = append(parent.families[child.Name], child)
		}
	}
	return parent.families[t.Name]
}

// outOfTurn is the points against a tag whose place among its twins cannot be the one that was
// rendered. Some twins may be left out by a condition; with more than are written, one is in a loop.
func (t *Tag) outOfTurn(rendered wire.Markup) float64 {
	if key, err := strconv.Atoi(rendered.Attrs["key"]); err == nil && t.isBranch() && t.Attr(":key")+t.Attr("key") == "" && key != t.branch() {
		return 3
	}
	left := len(t.twins()) - rendered.Of
	if skipped := t.turn - (rendered.Nth - 1); rendered.Nth > 0 && left >= 0 && (skipped < 0 || skipped > left) {
		return 3
	}
	return 0
}

func (t *Tag) isBranch() bool {
	return slices.ContainsFunc(t.attrs, func(a attr) bool { return among(" v-if v-else-if v-else ", a.name) })
}

// branch is the key that Vue gives a conditional tag: how many such siblings come before it.
func (t *Tag) branch() (count int) {
	for at := t.before; at != nil; at = at.before {
		if at.isBranch() {
			count++
		}
	}
	return count
}

// Misplaced is the points against a tag for standing otherwise than a hint's nest says.
func (t *Tag) Misplaced(nest []wire.Markup) (points float64) {
	if len(nest) == 0 {
		return 0
	}
	points = t.outOfTurn(nest[0])
	above := t.parent.solid()
	for _, rendered := range nest[1:] {
		named := above != nil && above.naming(rendered.Tag) > 0
		switch {
		case !named && among(unseen, rendered.Tag):
			continue
		case above == nil:
			return points + 1.2 // markup may be kept in a variable, and used further in
		case !named && !above.IsComponent():
			return points + 3
		case !named:
			points += 1.2 // an alias, perhaps
		default:
			var fit Fit
			if above.compareAttrs(rendered, true, &fit); fit.Conflict {
				points += 3
			}
			points += above.outOfTurn(rendered)
		}
		above = above.parent.solid()
	}
	if above != nil && len(nest) < maxNest {
		points += 1.2
	}
	return points
}

const (
	// maxNest is MAX_NEST in the extension's hints.ts.
	maxNest = 8
	// unseen are rendered as components, and transparent as tags.
	unseen = " Transition Suspense "
)

// Repeated returns the innermost of an element's repeats that comes from rendering this one tag
// several times, rather than from tags that are written side by side.
func (t *Tag) Repeated(repeats []wire.Repeat) wire.Repeat {
	for _, repeat := range repeats {
		at, up := t, repeat.Up
		for up > 0 && at != nil && !at.IsComponent() {
			if at = at.parent; at == nil || !at.isTransparent() {
				up--
			}
		}
		if at != nil && at.IsComponent() && at.hasWrittenTwins(repeat.Items) {
			continue
		} else if at == nil || at.parent == nil || up > 0 && repeat.Marked {
			// What repeats is further out than the tags can be followed, so their siblings say nothing.
			if repeat.Marked {
				return repeat
			}
		} else if !slices.ContainsFunc(at.parent.children, func(other *Tag) bool {
			return other != at && other.Name == at.Name && (!repeat.Marked || other.firstClass() == at.firstClass())
		}) {
			return repeat
		}
	}
	return wire.Repeat{}
}

// hasWrittenTwins reports whether the tag or one around it is written count times or more, with no loop on the way.
func (t *Tag) hasWrittenTwins(count int) bool {
	for ; t != nil && t.Attr("v-for") == ""; t = t.parent {
		if len(t.twins()) >= count {
			return true
		}
	}
	return false
}

func (t *Tag) firstClass() string {
	first, _, _ := strings.Cut(t.Attr("class")+t.Attr("className"), " ")
	return first
}
