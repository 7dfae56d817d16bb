package markup

import (
	"regexp"
	"slices"
	"strings"
)

func compareClasses(literal, computed, reported string, open bool, fit *Fit) {
	classes, written := Classes(reported), strings.Fields(literal)
	words := strings.FieldsFunc(computed, func(r rune) bool { return strings.ContainsRune(" \t\r\n\"'`{}(),.$?", r) })
	var found, unexplained float64
	for _, class := range classes {
		if slices.Contains(written, class) || slices.ContainsFunc(words, func(word string) bool { return namesClass(word, class) }) {
			found++
		} else if computed == "" && !open {
			unexplained++
		}
	}
	fit.Points += min(found, 1)*3 + min(max(found-1, 0), 6)*0.75 - min(unexplained, 3)
	if computed != "" && len(classes) > 0 {
		fit.Points += 0.5
	}
	if len(reported) < maxText-1 && slices.ContainsFunc(written, func(class string) bool {
		return !slices.Contains(classes, PlainClass(class)) && !slices.Contains(strings.Fields(reported), class)
	}) {
		fit.contradict(3)
	}
}

// namesClass reports whether a word of an expression stands for a class, as in "class:on", "on:" or styles.isOn.
func namesClass(word, class string) bool {
	word = strings.TrimRight(strings.TrimPrefix(word, "class:"), ":]")
	return word == class || strings.EqualFold(word, strings.ReplaceAll(class, "-", ""))
}

var (
	scopeClass = regexp.MustCompile(`^(?:svelte-[a-z\d]{5,8}|s-[\w-]{12}|astro-[a-z\d]{8}|jsx-[a-f\d]{6,}|ng-.+)$`)
	// The names that CSS modules get from Vite, from Turbopack, and from webpack in Next.js.
	moduleClass = regexp.MustCompile(`^_(.+)_[a-z\d]{5}_\d+$|^.+-module__[\w-]{6}__(.+)$|^[^_]+_([^_].*)__[\w-]{5}$`)
)

// PlainClass is a class as it is written: without the hash that a CSS module gives it, and "" if a
// framework added it.
func PlainClass(class string) string {
	if strings.Contains(class, "-") && scopeClass.MatchString(class) {
		return ""
	} else if !strings.Contains(class, "_") {
		return class
	} else if found := moduleClass.FindStringSubmatch(class); found != nil {
		return found[1] + found[2] + found[3]
	}
	return class
}

// Classes returns the classes of a class attribute as they are written.
func Classes(attribute string) (classes []string) {
	for class := range strings.FieldsSeq(attribute) {
		if class = PlainClass(class); class != "" {
			classes = append(classes, class)
		}
	}
	return classes
}
