/** Every gesture, and the tools of a note, on pages of every shape. Each is timed until its effect can be read. */
import { expect, test } from "../harness";
import { Table } from "./figures";
import { SHAPES } from "./shapes";

const table = new Table("Gestures, from the input to the extension's state");
test.afterAll(() => table.print());

for (const [shape, make] of Object.entries(SHAPES)) {
  test(shape, async ({ user, scene }) => {
    user.context.setDefaultTimeout(120_000);
    const { agent, page } = await scene({ "index.html": make() });
    const { mouse, keyboard } = page;
    const worker = await user.worker();
    /** Times input until what the card shows of the tab has changed. */
    const gesture = async (name: string, input: () => Promise<unknown>) => {
      await new Promise((rested) => setTimeout(rested, 600));
      await worker.evaluate((name) => {
        const shown = (state) => JSON.stringify([state?.selection?.pick, state?.edits]);
        globalThis.changed = new Promise((done, fail) => {
          setTimeout(fail, 15_000, new Error(`${name} changed nothing`));
          chrome.storage.session.onChanged.addListener((changes) => {
            if (Object.values(changes).some(({ oldValue, newValue }) => shown(oldValue) !== shown(newValue))) done();
          });
        });
      }, name);
      await table.time(name, shape, () => Promise.all([worker.evaluate("changed"), input()]));
    };
    const holding = async (keys: string[], input: () => Promise<unknown>) => {
      for (const key of keys) await keyboard.down(key);
      await input();
      for (const key of keys) await keyboard.up(key);
    };
    const click = (x: number, y: number) => () => mouse.click(x, y);
    /** The card may lie where the next gesture begins. */
    const close = async () => {
      await user.field();
      await gesture("Esc", () => keyboard.press("Escape"));
      // Walking to a large element brings its start into view.
      await page.evaluate(() => scrollTo(0, 0));
    };

    for (let round = 1; round <= 3; round++) {
      await user.pick("#go");
      await close();
      await holding(["Alt"], async () => {
        await gesture("Alt+click in the page's bulk", click(30, 290 + round));
        await gesture("Alt+click again: the parent", click(30, 290 + round));
      });
      await user.field();
      await gesture("Enter: the first child", () => keyboard.press("Enter"));
      await gesture("Shift+Enter: the parent", () => keyboard.press("Shift+Enter"));
      await close();
      await user.pick("#go");
      await holding(["Alt", "Shift"], () => gesture("Shift+Alt+click", click(1200, 100)));
      await close();
      await holding(["Alt"], async () => {
        await mouse.move(20, 400);
        await mouse.down();
        await mouse.move(200, 500, { steps: 3 });
        await gesture("Alt+drag: a region", () => mouse.up());
      });
      await close();
      const grip = { x: 250, y: 10 + 8 * (round - 1) };
      await user.pick(grip);
      await mouse.move(grip.x, grip.y);
      await holding(["Control"], async () => {
        await mouse.down();
        await table.time("A drag's first move", shape, () => mouse.move(grip.x, grip.y + 8));
        await gesture("A drag's end", () => mouse.up());
      });
      await table.time("selected_element", shape, () => agent.call("selected_element"));
      const note = agent.note();
      await (await user.field()).fill("Down");
      await table.time("Enter to wait_for_message", shape, () => Promise.all([note, keyboard.press("Enter")]));
      await page.addStyleTag({ content: `#title { position: relative; top: ${8 * round}px }` });
      await page.evaluate(() => new Promise((painted) => requestAnimationFrame(() => setTimeout(painted, 300))));
      await table.time("reply_in_window", shape, async () => {
        expect(await agent.reply((await note).id)).toMatch(/^matched/);
      });
    }
  });
}
