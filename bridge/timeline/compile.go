package timeline

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"sort"
	"strings"
	"sync"

	"layoutdelta/bridge/wire"
)

// largePart is how many elements it takes for their coming or going to be the main news.
const largePart = 30

// draft is an event before folding.
type draft struct {
	kind        wire.EventType
	t, duration float64
	ref, detail string
	// like is what two elements must share to be told as one; the detail, if it is empty.
	like string
	// innermost has the last of those elements stand for them all, rather than the first.
	innermost, minor bool
	// major marks the coming or going of a large part.
	major bool
	// slight marks what is minor unless nothing else happened.
	slight          bool
	others, repeats int
}

// Compile folds the samples from index from on into events, timed from origin.
func Compile(r Recording, from int, origin float64) []wire.TimelineEvent {
	drafts := motionDrafts(r.Plays(), from)
	for _, track := range r.Tracks(from) {
		if d, seen := track.draft(); seen && !track.First().Aside {
			drafts = append(drafts, d)
		}
	}
	drafts = append(drafts, actionDrafts(r.Samples[from:])...)
	for i := from; i < len(r.Samples); i++ {
		if s := &r.Samples[i]; !s.Aside && s.Kind != wire.SawBox {
			drafts = r.appendDrafts(drafts, s)
		}
	}
	// What an action causes is timed by another clock, and must not come before it.
	slices.SortStableFunc(drafts, func(a, b draft) int { return cmp.Compare(a.rank(), b.rank()) })
	drafts = fold(drafts)
	eventful := slices.ContainsFunc(drafts, func(d draft) bool { return !d.minor && !d.slight })
	events := make([]wire.TimelineEvent, len(drafts))
	for i, d := range drafts {
		events[i] = wire.TimelineEvent{
			Type: d.kind, T: max(0, Round(d.t-origin)), Duration: Round(d.duration), Element: r.Mention(d.ref),
			Detail: d.detail, Others: d.others, Repeats: d.repeats, Minor: d.minor || d.slight && eventful,
		}
	}
	return events
}

func (d draft) rank() float64 {
	switch d.kind {
	case wire.UserAction:
		return d.t - 0.5
	case wire.Stable:
		return d.t + 0.5
	default:
		return d.t
	}
}

// AgentDid reports whether an action that the page heard was part of one of an agent's, which are in
// the order of their ends.
func AgentDid(heard *wire.Sample, agents []*wire.Sample) (*wire.Sample, bool) {
	const slack = 30
	at := sort.Search(len(agents), func(i int) bool { return heard.T <= agents[i].T+slack })
	if at == len(agents) || heard.T < Began(agents[at])-slack {
		return nil, false
	}
	return agents[at], true
}

// actionDrafts tells each action once: an agent's is both asked for and heard by the page.
func actionDrafts(samples []wire.Sample) (drafts []draft) {
	var agents, heard []*wire.Sample
	for i := range samples {
		if s := &samples[i]; s.Kind == wire.SawAction && s.From == ByAgent {
			agents = append(agents, s)
		} else if s.Kind == wire.SawAction && s.Name != "viewport" || s.Kind == wire.SawPage && s.Name != "" {
			heard = append(heard, s)
		}
	}
	targets := map[*wire.Sample]string{}
	for _, s := range heard {
		by, did := AgentDid(s, agents)
		switch {
		case s.Kind == wire.SawPage && s.Name == "route":
			// The action's own result gives the address that it ended at.
			drafts = append(drafts, draft{kind: wire.UserAction, t: s.T, detail: "went to " + Quote(s.To, 120), minor: len(agents) > 0})
		case s.Kind == wire.SawPage:
			drafts = append(drafts, draft{kind: wire.UserAction, t: s.T, detail: "loaded " + Quote(s.To, 120), minor: len(agents) > 0})
		case did:
			targets[by] = cmp.Or(targets[by], s.Ref)
		case s.Name != "press":
			drafts = append(drafts, draft{kind: wire.UserAction, t: s.T, ref: s.Ref, detail: strings.TrimSpace(Word(s.Name) + " " + Word(s.To)), minor: true})
		}
	}
	for _, s := range agents {
		drafts = append(drafts, draft{kind: wire.UserAction, t: Began(s), ref: targets[s], detail: s.Name + " by the agent", minor: true})
	}
	return drafts
}

// phaseClass matches the classes by which frameworks step through a transition.
var phaseClass = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`-(enter|appear|leave|exit)(-|…|$)`) })

// appendDrafts tells of a sample that stands by itself.
func (r Recording) appendDrafts(drafts []draft, s *wire.Sample) []draft {
	d := draft{t: s.T, ref: s.Ref}
	switch s.Kind {
	case wire.SawMount, wire.SawVisibility:
		return r.appendAppearance(drafts, s)
	case wire.SawUnmount:
		d.kind, d.like, d.major = wire.NodeUnmounted, label(r.Node(s.Ref)), s.Count >= largePart
	case wire.SawAttribute:
		d.kind, d.detail = wire.StyleChanged, attributeDetail(s)
		// What these lead to is told by itself.
		d.minor = s.Name == "hidden" || s.Name == "aria-hidden" || strings.HasPrefix(s.Name, "data-") || s.Name == "inert"
		d.slight = s.Name == "class" && !slices.ContainsFunc(strings.Fields(d.detail), func(word string) bool {
			return word != "class" && word != "…" && !phaseClass().MatchString(word)
		})
		if d.detail == "" {
			return drafts
		}
	case wire.SawText:
		d.kind, d.detail = wire.TextChanged, Quote(s.From, 60)+" → "+Quote(s.To, 60)
	case wire.SawEntry:
		d.kind, d.like, d.minor = wire.EnteredViewport, "entered", true
	case wire.SawOverlap:
		d.kind, d.detail = wire.OverlapDetected, "lies across "+Name(r.Node(s.To))
		d.minor = true
	case wire.SawExam:
		if s.Exam == nil || s.Exam.Early || len(s.Exam.Leaves) == 0 || len(s.Exam.Leaves[0].Over) == 0 {
			return drafts
		}
		d.kind, d.t, d.ref, d.minor = wire.OverlapDetected, Began(s), s.Exam.Subject, true
		d.detail = "lies under " + Name(s.Exam.Layers[s.Exam.Leaves[0].Over[0]].Node)
	case wire.SawShift:
		if s.Shift == nil {
			return drafts
		}
		d.kind, d.detail, d.minor = wire.LayoutShiftDetected, fmt.Sprintf("score %.3f", s.Shift.Score), true
		if s.Box != nil && s.Was != nil {
			d.detail += ", moved " + Move(s.Box.X-s.Was.X, s.Box.Y-s.Was.Y)
		}
		if s.Shift.Input {
			d.detail += ", just after input"
		}
	case wire.SawTask:
		const long = 50
		if s.Task == nil || Took(s.Task) < long {
			return drafts
		}
		d.kind, d.duration, d.minor = wire.LongtaskDetected, Took(s.Task), true
		d.detail = fmt.Sprintf("%dms", Round(d.duration))
		if entries := s.Task.Entries; len(entries) > 0 {
			d.detail += " from " + Quote(cmp.Or(entries[0].Function, entries[0].Invoker), 60)
		}
	case wire.SawStable:
		d.kind, d.minor = wire.Stable, true
	case wire.SawError:
		d.kind, d.detail, d.minor = wire.ErrorLogged, Quote(s.To, 200), true
		if s.Name == "request" {
			d.kind = wire.RequestFailed
		}
		if s.From != "" {
			d.detail += " " + Quote(Position(s.From, s.Count), 160)
		}
	case wire.SawMore:
		d.kind, d.detail, d.like, d.others = wire.StyleChanged, "changes came too thick to list", "more", s.Count
	default:
		return drafts
	}
	return append(drafts, d)
}

// Took is the page's share of a task. Time in no listed script counts if a profile found one of the page's,
// unless the listed ones ran long enough to be what it found.
func Took(task *wire.Task) float64 {
	var listed float64
	for _, entry := range task.Entries {
		listed += entry.Duration
	}
	if 3*listed < task.Duration && slices.ContainsFunc(task.Stack, func(c wire.Call) bool { return !strings.Contains(c.URL, "-extension:") }) {
		return task.Duration - task.Own + task.Unlisted
	}
	return task.Duration - task.Own
}

// Position is an address with a line, if that is known.
func Position(url string, line int) string {
	if line <= 0 {
		return url
	}
	return fmt.Sprintf("%s:%d", url, line)
}

func (r Recording) appendAppearance(drafts []draft, s *wire.Sample) []draft {
	// A small thing that floats and has no words, such as a ripple, is an ornament.
	const ornament = 100
	node := r.Node(s.Ref)
	box := *cmp.Or(s.Box, &node.Box)
	overlay := s.Floating && s.To == "visible" && (node.Text != "" || min(box.W, box.H) > ornament) && box.X+box.W > 0 && box.Y+box.H > 0
	d := draft{kind: wire.VisibilityChanged, t: s.T, ref: s.Ref, minor: overlay, major: s.Count >= largePart}
	switch {
	case s.Kind == wire.SawMount && s.To == "visible":
		d.kind, d.like, d.detail = wire.NodeMounted, label(node), place(node.Box)
	case s.Kind == wire.SawMount:
		d.kind, d.like, d.detail = wire.NodeMounted, label(node), "with "+sight(s.To)
	case s.To == "visible":
		d.detail = "shown, was " + sight(s.From)
	case s.From == "visible":
		d.detail = "hidden by " + sight(s.To)
	default:
		d.detail, d.minor = sight(s.From)+" → "+sight(s.To), true
	}
	drafts = append(drafts, d)
	if overlay {
		drafts = append(drafts, draft{kind: wire.OverlayAppeared, t: s.T, ref: s.Ref, like: label(node), detail: place(box)})
	}
	return drafts
}

func sight(declaration string) string {
	property, value, _ := strings.Cut(declaration, ": ")
	return Word(property) + ": " + Word(value)
}

func attributeDetail(s *wire.Sample) string {
	if s.Name != "class" && (s.To == s.Name || s.From == s.Name) {
		return Word(s.Name) + map[bool]string{true: " set", false: " unset"}[s.To == s.Name]
	} else if s.Name != "class" {
		return fmt.Sprintf("%s %s → %s", Word(s.Name), Value(cmp.Or(s.From, "unset")), Value(cmp.Or(s.To, "unset")))
	}
	const most = 4
	var changes []string
	before, now := strings.Fields(s.From), strings.Fields(s.To)
	for _, class := range now {
		if !slices.Contains(before, class) {
			changes = append(changes, "+"+Word(class))
		}
	}
	for _, class := range before {
		if !slices.Contains(now, class) {
			changes = append(changes, "-"+Word(class))
		}
	}
	if len(changes) == 0 {
		return ""
	} else if len(changes) > most {
		changes = append(changes[:most], "…")
	}
	return "class " + strings.Join(changes, " ")
}
