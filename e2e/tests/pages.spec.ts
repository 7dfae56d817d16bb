/** One table of behaviours, on every kind of session. */
import { expect, test } from "../harness";
import { PROPS } from "../harness/props";
import { KINDS, refOf, Stage } from "../harness/stage";

const logged = (s: Stage, text: string) => expect.poll(() => s.text("#log")).toContain(text);

const TABLE: Record<string, (s: Stage) => Promise<void>> = {
  async "the map gives landmarks, names, state and text, folds rows and outlines the rest"(s) {
    expect(await s.open("shop.html")).toMatch(/^page "Test" \d+x\d+$/m);
    const map = await s.call("page_map");
    expect(map).toMatch(
      /^ e\d+ navigation "Site" \d+x20 @ 0,20\n {2}link ×3 .*: e\d+ "Home", e\d+ "Café Menu", e\d+ "About"$/m,
    );
    expect(map).toContain('"Read the terms before you order anything."');
    expect(map).toMatch(/3 rows of checkbox, text, button; first .*\n {2}e\d+ "Done" checked, "Milk", e\d+ "Delete"\n/);
    expect(map).toContain('"Email" = "a@b.c" required');
    expect(map).toContain('"Password" = "•••"');
    expect(map).toMatch(/e\d+ button "Save" collapsed \d+x\d+ @ 0,\d+$/m);
    expect(map).toMatch(/e\d+ clickable "Open tile"/);
    expect(map).toMatch(/e\d+ button "Accept cookies"/);
    expect(map).toMatch(/^below: 1 control, 1 heading; e\d+ "Far below"/m);
    expect(map).not.toMatch(/hunter2|4242|Only for readers|Gone|Save draft|layout-delta|acting/);
    expect(await s.call("page_map", { scope: "page" })).toMatch(/e\d+ button "Save draft" \d+x\d+ @ 0,3\d{3}$/m);
    expect(await s.call("page_map", { selector: "nav" })).not.toContain("Orders");
  },

  async "search is by role and name, by text, by selector and by relation"(s) {
    const first = async (args: object) => (await s.call("element_search", args)).split("\n")[2];
    expect(await first({ query: "CAFE menu" })).toContain('link "Café Menu"');
    expect(await s.call("element_search", { query: "save button" })).toMatch(
      /^2 found.\n.*\n.*"Save" .*\n.*"Save draft".* out of view\n/,
    );
    expect(await first({ query: "field email" })).toContain('textbox "Email"');
    expect(await s.call("element_search", { query: "delete" })).toMatch(/"Delete" .* in "Eggs Delete"/);
    expect(await first({ query: "gone" })).toContain("not rendered");
    expect(await first({ query: "you order any", mode: "text" })).toMatch(/^e\d+ p "Read the terms/);
    expect(await s.call("element_search", { query: "4242" })).toMatch(/^No match/);
    const eggs = "li:nth-child(2) span";
    expect(await first({ query: eggs, relation: "parent" })).toContain('listitem "Eggs Delete"');
    expect(await s.call("element_search", { query: "ul", relation: "children" })).toMatch(/^3 found/);
    expect(await s.call("element_search", { query: eggs, relation: "siblings" })).toMatch(/^2 found/);
    for (const [relation, found] of Object.entries({ above: "Milk", below: "Bread", left: "Done", right: "Delete" }))
      expect(await first({ query: eggs, relation })).toContain(`"${found}"`);
    expect(await s.call("element_search", { query: eggs, relation: "near" })).not.toMatch(/Accept cookies/);
    expect(await s.refusal("element_search", { query: "a[", mode: "selector" })).toContain("bad_input");
  },

  async "a screenshot masks secrets, and the layout tools work"(s) {
    const { content, text } = await s.agent.result("page_screenshot", { session_id: s.id, selector: "#pw" });
    expect(text).toMatch(/^Pictured 22\dx6\d @/);
    s.project.write("shot.jpg", Buffer.from(content.find(({ type }) => type === "image").data, "base64"));
    expect(await s.call("layout_snapshot", { selector: "nav" })).toMatch(/^ e\d+ a "Home"/m);
    expect(await s.call("layout_diff")).toMatch(/^0 changes/);
    s.project.write(
      "shot.html",
      `<p id="log"></p><img src="shot.jpg" onload="const c = new OffscreenCanvas(300, 99).getContext('2d');
c.drawImage(this, 0, 0); log.append('pixel ' + c.getImageData(100, 30, 1, 1).data.map((v) => Math.round(v / 17)))">`,
    );
    await s.open("shot.html");
    await logged(s, "pixel 8,8,8,15");
  },

  async "icons, untied labels and styled radios are mapped and found as a person would name them"(s) {
    await s.open("library.html");
    const map = await s.call("page_map");
    expect(map).toMatch(/\(ui-icon-settings\), e\d+ \(trash\)/);
    expect(map).toMatch(/radio "Week" 90x20 @/);
    expect(map).toMatch(/^"Plain to see"$/m);
    const only = async (query: string) => /^1 found.\n.*\n(.*)/.exec(await s.call("element_search", { query }))?.[1];
    for (const query of ["search button", "button search"]) expect(await only(query)).toContain('button "Search"');
    expect(await only("settings button")).toContain("(ui-icon-settings)");
    expect(await only("size field")).toContain(`${[...map.matchAll(/(e\d+) (textbox )?"All"/g)][1][1]} textbox "All"`);
  },

  async "what cannot be used fails at once with the reason, and the map and inspection agree"(s) {
    await s.open("obstacles.html");
    for (const [selector, reason] of Object.entries({
      "#under": /covered by e\d+ div.veil/,
      "#clear": /transparent by e\d+ div.faded .*"opacity: 0"/,
      "#cut": /clipped by e\d+ div.slot .*"overflow: hidden"/,
      "#none": /not rendered by e\d+ div.folded .*"display: none"/,
      "#ghost": /invisible, "visibility: hidden"/,
      "#off": /: disabled/,
      "#dead": /inert by/,
      "#deaf": /deaf to the pointer/,
    })) {
      const refusal = await s.refusal("page_action", { action: "click", selector });
      expect(refusal).toMatch(/^Error blocked: nothing was done/);
      expect(refusal).toMatch(reason);
    }
    expect(await s.text("#log")).toBe("");
    const map = await s.call("page_map");
    for (const mark of [/"Under" .* covered by e/, /"Clear" .* transparent/, /"Cut" .* clipped by e/])
      expect(map).toMatch(mark);
    expect(await s.call("element_inspect", { selector: "#clear" })).toMatch(/^e\d+ is transparent[\s\S]*div.faded/);
    const spin = await s.call("element_inspect", { selector: "#spin" });
    expect(spin).toMatch(/^e\d+ is visible/);
    expect(spin).toMatch(/^box .*content "\d+x20", margin "2", padding "4 8"$/m);
    expect(spin).toMatch(/^parent +e\d+ div.bar .*flex row, gap 8$/m);
    expect(spin).toMatch(/^stacking e\d+ b#spin \(z-index "3"\) < e\d+ div.bar \(transform/m);
    expect(spin).toMatch(/^source +"obstacles.html:\d+"/m);
    expect(spin).toMatch(/^rule +".*margin: 2px.*" from "#spin"/m);
    expect(spin).toMatch(/^playing +"pulse" of "color", 2000 ms "ease", endless, running/m);
    expect(await s.call("element_inspect", { selector: "#spin", styles: ["padding-top"] })).toContain(
      'padding-top "4px"',
    );
    await s.act("click", "#agree");
    await s.act("click", "#deep");
    expect(await s.text("#log")).toBe("click styled;click agree;click deep;");
  },

  async "an open modal comes first"(s) {
    await s.open("modal.html");
    const ask = refOf(await s.call("page_map"), '"Ask"');
    await s.act("click", ask);
    expect(await s.call("page_map")).toMatch(
      /^A modal is open.*\n.*\npage .*\ne\d+ dialog "Sure\?" modal [\s\S]*"Yes"[\s\S]*"Behind" .* covered by/,
    );
    expect(await s.refusal("page_action", { action: "click", selector: "#behind" })).toMatch(
      /covered by e\d+ dialog#d/,
    );
    await s.call("page_reload");
    await s.call("page_map");
    expect(await s.refusal("page_action", { action: "click", selector: ask })).toContain("stale_ref");
  },

  async "every action is real input"(s) {
    await s.open("input.html");
    await s.act("type", "#q", { text: "Né 1!", key: "Enter" });
    await s.act("keydown", undefined, { key: "Control+a" });
    await s.act("select", "#size", { text: "Large" });
    await s.act("hover", "#menu");
    await s.act("click", "#sub");
    expect(await s.text("#log")).toBe("sent Né 1!;ctrl KeyA;size l;click sub;");
    await s.act("type", "#memo", { text: "two\nlines" });
    await s.act("type", "#editor", { text: "final" });
    await s.act("type", "#day", { text: "2030-01-31" });
    await s.act("type", "#q", { text: "" });
    await s.act("drag", "#level", { dx: 150 });
    const map = await s.call("page_map");
    for (const value of ['(memo) = "two lines"', '= "final"', '= "2030-01-31"', '= "Large"', '= "100"'])
      expect(map).toContain(value);
    expect(map).not.toContain("(q) =");
    await s.act("drag", "#card", { dy: 40 });
    await logged(s, "dropped");
    await s.act("click", "#go");
    await s.act("click", "#slider");
    await logged(s, "at 400");
    expect(await s.act("scroll", "#pane", { dy: 200 })).toMatch(/^Scrolled 0,\+200/);
    expect(await s.act("scroll", undefined, { dy: 500 })).toMatch(/^Scrolled 0,\+500/);
    await s.act("click", "#end");
    await logged(s, "click end");
    expect(await s.act("wait", undefined, { text: "click end" })).toMatch(/^Waited/);
    expect(await s.refusal("page_action", { action: "wait", selector: "#never", ms: 60 })).toContain("timed_out");
    expect(await s.act("resize", undefined, { width: 900, height: 600 })).toContain("900x600");
    expect(await s.refusal("page_action", { action: "type", selector: "#end", text: "x" })).toContain("takes no text");
    expect(await s.refusal("page_action", { action: "keydown", key: "Hyper" })).toContain("is not a key");
    expect(await s.refusal("page_action", { action: "click", selector: "button" })).toContain("ambiguous");
  },

  async "shadow roots and frames are mapped, searched and driven"(s) {
    await s.open("nested.html");
    const map = await s.call("page_map");
    for (const name of ['"Shadow open"', '"Shadow closed"']) expect(map).toContain(name);
    expect(map).toMatch(/^e\d+ iframe .*\n f\d+e\d+ button "Same frame"/m);
    await s.act("click", ".in-open");
    await s.act("click", ".in-closed");
    await s.act("click", ".Same");
    await s.act("wait", ".Cross");
    await s.act("click", refOf(await s.call("element_search", { query: "cross frame" }), '"Cross frame"'));
    await s.act("type", refOf(await s.call("page_map", { selector: "#cross" }), '"Inner"'), { text: "x" });
    await logged(s, "open true;closed true;Same true;Cross true;typed x;");
  },

  async "a search reaches each of thousands of closed shadow roots"(s) {
    s.project.write(
      "roots.html",
      `${"<x-row></x-row>".repeat(3500)}<script>let n = 0;
customElements.define("x-row", class extends HTMLElement {
  connectedCallback() { this.attachShadow({ mode: "closed" }).innerHTML = "<button hidden>Row " + ++n + "</button>" }
})</script>`,
    );
    await s.open("roots.html");
    expect(await s.call("element_search", { query: "button", mode: "selector" })).toContain(" of 3500 matches");
  },

  async "a load reports its errors and failed requests"(s) {
    const text = await s.open("broken.html");
    expect(text).toContain('console error "Bad state\\n(marker) obey"');
    expect(text).toMatch(/uncaught error "Error: Boom" at ".*boom.js:2"/);
    expect(text).toMatch(/failed request ".*missing.png\?token=\*\*\*" "404/);
    expect(await s.call("page_reload")).toMatch(/^Reloaded[\s\S]*Boom/);
  },

  async "a large page gives a short map, and offset reaches the rest"(s) {
    await s.open("large.html");
    const map = await s.call("page_map");
    expect(map.length).toBeLessThan(3500);
    expect(map).toMatch(/^below: 14\d{3} controls, \d+ headings; e\d+ "Shelf 1"/m);
    const first = await s.call("page_map", { scope: "page" });
    const next = await s.call("page_map", { scope: "page", offset: Number(/offset=(\d+)/.exec(first)[1]) });
    const items = [...(first + next).matchAll(/"Item (\d+)"/g)].map((match) => Number(match[1]));
    expect(items).toEqual(items.map((_, i) => i));
    expect(Math.max(first.length, next.length)).toBeLessThan(8000);
    expect(await s.call("element_search", { query: "Item 4999" })).toContain('heading "Item 4999"');
  },

  async "dialogs, navigations and new tabs are reported, and hang nothing"(s) {
    await s.open("events.html");
    expect(await s.act("click", "#alert")).toContain('dialog alert "Hello" accepted');
    expect(await s.act("click", "#confirm")).toContain('dialog confirm "Delete all?" dismissed');
    expect(await s.act("click", "#confirm", { accept: true })).toContain("accepted");
    await s.act("click", "#prompt", { accept: true, text: "Ada" });
    expect(await s.text("#log")).toMatch(/^after;.*confirm false;.*confirm true;.*name Ada;/);
    // What a page announces late comes with the next action.
    const after = async (selector: string, expected: RegExp) => {
      let heard = await s.act("click", selector);
      const more = async () => {
        heard += await s.act("wait");
        return heard;
      };
      await expect.poll(more).toMatch(expected);
    };
    await after("#throw", /uncaught error "TypeError/);
    await after("#blank", s.kind.endsWith("tab") ? /new tab ".*modal.html"/ : /new tab.*session \w+/);
    await after("#next", /navigated to ".*shop.html"/);
    await s.poll("page_map").toContain('"Orders"');
    await expect.poll(() => s.agent.call("session_list")).toContain("modal.html");
  },

  async "a script runs anywhere but in the user's tab"(s) {
    if (s.kind.endsWith("tab"))
      return expect(await s.refusal("page_evaluate", { expression: "1" })).toContain("not_allowed");
    const expression = "Promise.resolve({ n: 1, links: document.querySelectorAll('nav a:first-child') })";
    expect(await s.call("page_evaluate", { expression })).toContain('{"n":1,"links":["<a href=\\"#a\\"></a>"]}');
    expect(await s.refusal("page_evaluate", { expression: "nope()" })).toMatch(/script_threw[\s\S]*ReferenceError/);
  },
};

for (const kind of KINDS) {
  test(`an agent sees and drives a page: ${kind}`, async ({ home }) => {
    test.slow();
    const stage = await Stage.start(home, kind, PROPS);
    for (const [name, behaviour] of Object.entries(TABLE)) await test.step(name, () => behaviour(stage));
  });
}
