/** Tags that look alike, in an app whose words are translated and whose elements a library makes. */
import { expect, html, reactApp, test } from "../../harness";
import { described, lineIn, rows } from "../../harness/sources";

const CSS = ".row { display: flex; gap: 8px; margin: 40px } .btn { padding: 12px }";

const BAR = `<div :title="String(clicks)">
  <ui-row>
    <ui-button>{{ t("first") }}</ui-button>
    <ui-button>{{ t("second") }}</ui-button>
  </ui-row>
  <ui-row>
    <ui-button>{{ t("third") }}</ui-button>
    <ui-button>{{ t("fourth") }}</ui-button>
  </ui-row>
</div>`;

const VUE = `import { createApp, h, ref } from "vue/dist/vue.esm-bundler.js";
import template from "./Bar.vue?raw";
window.clicks = ref(0);
const t = (key) => [...key].reverse().join("");
createApp({ __file: "src/Bar.vue", __hmrId: "bar", template, setup: () => ({ t, clicks }) })
  .component("UiRow", { name: "Row", render() {
    return h("div", { class: "row" }, this.$slots.default().map((item) => h("div", { class: "item" }, [item])));
  } })
  .component("UiButton", { name: "Btn", render() { return h("button", { class: "btn" }, this.$slots.default()); } })
  .mount("#app");`;

test("Vue's twins are told apart after an update, and a note looks past a library's wrappers", async ({
  user,
  scene,
}) => {
  const index = html('<div id="app"></div><script type="module" src="/src/main.js"></script>', CSS);
  const { agent, project, page } = await scene({ "index.html": index, "src/main.js": VUE, "src/Bar.vue": BAR }, "vite");
  await expect(page.locator(".btn")).toHaveCount(4);
  await page.evaluate(() => window.clicks.value++);
  for (const [at, key] of ["first", "second", "third", "fourth"].entries()) {
    const text = await described(user, agent, page.locator(".btn").nth(at));
    expect(rows(text, "source")).toEqual([`"${lineIn(project.dir, key)}" matched, made by <ui-button>, in Bar`]);
    expect(rows(text, "parent")[0]).toMatch(/^div.item \(same box\) < e\d+ div.row .*, flex row, gap 8/);
    expect(rows(text, "sibling")).toHaveLength(1);
  }
  const row = await agent.call("element_inspect", { selector: ".row + .row" });
  expect(rows(row, "source")).toEqual(['"src/Bar.vue:6" matched, made by <ui-row>, in Bar']);
});

test("React's twins are told apart when it gives no line", async ({ user, scene }) => {
  const app = `const t = (key) => [...key].reverse().join("");
export default function App() {
  return (
    <main>
      <Row>
        <button className="btn">{t("first")}</button>
        <button className="btn">{t("second")}</button>
      </Row>
      <Row>
        <button className="btn">{t("third")}</button>
        <button className="btn">{t("fourth")}</button>
      </Row>
    </main>
  );
}
const Row = ({ children }) => <div className="row">{children.map((one, at) => <div key={at}>{one}</div>)}</div>;`;
  const { agent, project, page } = await scene(reactApp(app, CSS), "vite");
  await expect(page.locator(".btn")).toHaveCount(4);
  await page.locator(".btn").evaluateAll((buttons) => {
    for (const button of buttons) Object.values(button).find((fiber) => fiber._debugStack)._debugStack = null;
  });
  for (const [at, key] of ["first", "second", "third", "fourth"].entries()) {
    const [source] = rows(await described(user, agent, page.locator(".btn").nth(at)), "source");
    expect(source).toBe(`"${lineIn(project.dir, key)}" matched, in App < "src/main.jsx:4"`);
  }
});
