/** Pages that are styled with utility classes, and built from a library's components. */
import { expect, html, test } from "../../harness";
import { described, rows } from "../../harness/sources";

test("an element is picked however long its list of classes is", async ({ user, scene }) => {
  // The list is longer than an anchor, which ends after a space, at a class's end, and within a class.
  const classes = (pad: number) =>
    `${"x".repeat(pad)} ${Array.from({ length: 40 }, (_, n) => `hover:c${10 + n}`).join(" ")}`;
  const { agent } = await scene([9, 10, 11].map((pad) => `<p class="${classes(pad)}">Pad ${pad}</p>`).join(""));
  for (const pad of [9, 10, 11]) {
    expect(await described(user, agent, `.${"x".repeat(pad)}`)).toContain(`p "Pad ${pad}"`);
  }
});

test("a control with no name is not called by a utility class", async ({ scene }) => {
  const { agent } =
    await scene(`<input type="checkbox" class="dark:focus:ring-blue-600 h-4 w-4 rounded-sm text-blue-600">
    <button class="inline-flex items-center p-2.5 bell"><svg class="shrink-0 h-6" width="9" height="9"></svg></button>
    <a href="/"><svg class="lucide lucide-trash-2 text-gray-500 transition-transform" width="9" height="9"></svg></a>`);
  await agent.poll("page_map").toMatch(/checkbox \d+x\d+ .*\ne\d+ button \(bell\) .*\ne\d+ link \(lucide-trash-2\) /);
});

test("a component whose props Svelte does not tell is found by its line", async ({ user, scene }) => {
  const { agent } = await scene({
    "src/Orders.svelte": `<Table>
  <Cell class="p-4">{order.name}</Cell>
  <Cell>{order.price}</Cell>
</Table>`,
    "index.html": html(`<p class="cell p-4">Socks</p><script>
document.querySelector("p").__svelte_meta = {
  loc: { file: "node_modules/kit/Cell.svelte", line: 9 },
  parent: { type: "component", componentTag: "Cell", file: "src/Orders.svelte", line: 2 },
};</script>`),
  });
  expect(rows(await described(user, agent, "p"), "source")).toEqual([
    `"src/Orders.svelte:2" exact, made by <Cell>, in Orders`,
  ]);
});
