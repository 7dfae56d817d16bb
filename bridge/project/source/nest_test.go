package source

import (
	"testing"

	"layoutdelta/bridge/wire"
)

const toolbar = `<template>
  <a-row>
    <a-col :span="8">
      <a-button>{{ $t('new') }}</a-button>
      <a-button>{{ $t('import') }}</a-button>
    </a-col>
    <a-col :span="16">
      <a-button v-if="busy">{{ $t('stop') }}</a-button>
      <a-button v-else>{{ $t('start') }}</a-button>
      <component :is="icon" />
    </a-col>
  </a-row>
</template>`

func nth(n, of int, m wire.Markup) wire.Markup {
	m.Nth, m.Of = n, of
	return m
}

func TestTwinsWithNoWordsAreToldByTheirPlaceInTheTemplate(t *testing.T) {
	root := newProject(t, files{"Toolbar.vue": toolbar})
	row, narrow, wide := element("Row", ""), nth(1, 2, element("Col", "", "span", "8")), nth(2, 2, element("Col", "", "span", "16"))
	for want, nest := range map[string][]wire.Markup{
		"2 matched via a-row":      {row},
		"4 matched via a-button":   {nth(1, 2, element("Button", "")), narrow, row},
		"5 matched via a-button":   {nth(2, 2, element("Button", "")), narrow, row},
		"7 matched via a-col":      {wide, row},
		"8 matched via a-button":   {nth(1, 1, element("Button", "", "key", "0")), wide, row},
		"9 matched via a-button":   {nth(1, 1, element("Button", "", "key", "1")), wide, row},
		"10 matched via component": {nth(1, 1, element("IconFile", "")), wide, row},
	} {
		clues := loaded(element("div", ""), wire.Hint{File: "Toolbar.vue", Component: &nest[0], Nest: nest})
		clues.Repeats = []wire.Repeat{{Item: 1, Items: 2, Marked: true}}
		expect(t, root, clues, "Toolbar.vue:"+want)
		if found := Find(t.Context(), root, clues).Source; len(nest) > 1 && found.Items != 0 {
			t.Errorf("line %s is in no loop, and is called item %d of %d", want, found.Item, found.Items)
		}
	}
}

func TestTwinsOnAPlainPageAreToldByTheirOrder(t *testing.T) {
	root := newProject(t, files{"index.html": "<ul>\n<li><i class=dot></i></li>\n<li><i class=dot></i></li>\n</ul>"})
	clues := loaded(element("i", "", "class", "dot"))
	clues.Ancestors = []wire.Markup{nth(2, 2, element("li", "")), element("ul", "")}
	expect(t, root, clues, "index.html:3 matched")
}

func TestARuleThatTwoFilesHaveAlikeGetsNoLine(t *testing.T) {
	rule := wire.Rule{Selector: ".toast", Declarations: []wire.Declaration{{Property: "top", Value: "0"}}}
	clues := wire.Clues{Rules: []wire.RuleClue{{Rule: rule}}, Sheets: []wire.SheetClue{{}}}
	root := newProject(t, files{"a.css": ".toast { top: 0 }"})
	if at := Find(t.Context(), root, clues).Rules[0].At; at == nil {
		t.Error("the one file that has the rule was not found")
	}
	root = newProject(t, files{"a.css": ".toast { top: 0 }", "b.css": ".toast { top: 0 }"})
	if at := Find(t.Context(), root, clues).Rules[0].At; at != nil {
		t.Errorf("got %v", at)
	}
}

func TestAShadowTreesRuleIsItsOwnComponents(t *testing.T) {
	const style = "<style>.box { top: 0 }</style>"
	component := func(tag string) string { return "define('" + tag + "', `" + style + "`);\n" }
	root := newProject(t, files{
		"index.html": style + "<x-card></x-card>", "card.js": component("x-card"), "tile.js": component("x-tile"),
		"both.js": component("x-one") + component("x-two"),
	})
	rule := wire.Rule{Selector: ".box", Declarations: []wire.Declaration{{Property: "top", Value: "0"}}}
	for host, want := range (files{"": "index.html", "x-card": "card.js", "x-tile": "tile.js", "x-one": "", "div": ""}) {
		clues := wire.Clues{Page: "https://shop.example.com/", Rules: []wire.RuleClue{{Rule: rule}}, Sheets: []wire.SheetClue{{Host: host}}}
		got := ""
		if at := Find(t.Context(), root, clues).Rules[0].At; at != nil {
			got = at.File
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", host, got, want)
		}
	}
}

func TestATranslatedTextLeadsToTheTagWithItsKey(t *testing.T) {
	for name, catalogue := range (files{
		"src/assets/i18n/de.json": `{"cart": {"empty": "Nichts hier", "pay": "Zur Kasse"}}`,
		"config/locales/de.yml":   "de:\n  cart:\n    empty: Nichts hier\n    pay: Zur Kasse\n",
		"src/locale/de.ts":        "export default {\n  'cart.pay':\n    'Zur Kasse',\n};",
	}) {
		root := newProject(t, files{name: catalogue, "cart.html": "<p>{{ 'cart.empty' | translate }}</p>\n<p>{{ 'cart.pay' | translate }}</p>"})
		expect(t, root, loaded(element("p", "Zur Kasse")), "cart.html:2 matched")
	}
}
