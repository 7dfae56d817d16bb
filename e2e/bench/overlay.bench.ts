import { statSync } from "node:fs";
import { join } from "node:path";
import { expect, test, type User } from "../harness";
import { largePage } from "../harness/large";
import { PRICING } from "../harness/pricing";
import { figure, median, percentile, timed, tokens } from "./figures";

const LARGE = { "index.html": largePage(50_000) };
const pause = (ms: number) => new Promise((later) => setTimeout(later, ms));

/** Runs source where the overlay runs: in the extension's world of the top frame. */
async function inOurWorld(user: User, expression: string) {
  const cdp = await user.context.newCDPSession(user.page);
  const worlds = [];
  cdp.on("Runtime.executionContextCreated", ({ context }) => worlds.push(context));
  await cdp.send("Runtime.enable");
  const contextId = worlds.find(({ name }) => name === "Layout Delta").id;
  const { result } = await cdp.send("Runtime.evaluate", { expression, contextId, returnByValue: true });
  await cdp.detach();
  return result.value;
}

test("a page that never uses the tool", async ({ user, scene, home }) => {
  const { page } = await scene(PRICING.static.files);
  const browser = user.context.browser();
  const samples = [];
  for (let run = 0; run < 11; run++) {
    await browser.startTracing(page, { categories: ["devtools.timeline"] });
    await page.reload();
    const { traceEvents } = JSON.parse(String(await browser.stopTracing()));
    const ours = traceEvents.filter(
      ({ name, args }) => /EvaluateScript|FunctionCall/.test(name) && /gate\.js/.test(args.data?.url),
    );
    expect(ours).not.toEqual([]);
    samples.push(ours.reduce((total, { dur }) => total + dur / 1000, 0));
  }
  figure("An unused page: script time, median", median(samples), "ms", { under: 2 });
  figure("An unused page: script size", statSync(join(home.env.LD_HOME, "extension/gate.js")).size / 1024, "KB", {
    under: 15,
  });
});

test("pointing on 50,000 elements", async ({ user, scene }) => {
  const { page } = await scene(LARGE);
  const { mouse, keyboard } = page;
  await mouse.move(100, 100);
  await keyboard.down("Alt");
  const card = await user.card();
  await pause(500);
  await inOurWorld(
    user,
    `globalThis.spent = []; globalThis.total = 0;
    const clocked = (run, last) => (...args) => {
      const start = performance.now(); run(...args); total += performance.now() - start;
      if (last && globalThis.moved) spent.push(total);
      if (last) total = 0, moved = false;
    };
    const [frame, handle] = [requestAnimationFrame, layoutDeltaGate.handle];
    requestAnimationFrame = (draw) => frame(clocked(draw, true));
    layoutDeltaGate.handle = clocked((event) => { globalThis.moved = true; globalThis[event.type + "At"] = Date.now(); handle(event) });`,
  );
  for (let n = 0; n < 200; n++) await mouse.move(20 + ((n * 37) % 1200), 20 + ((n * 53) % 680));
  figure("Highlight: script for one move, 95th percentile", percentile(await inOurWorld(user, "spent"), 95), "ms", {
    under: 4,
  });

  const picks = [];
  for (let n = 0; n < 12; n++) {
    await card.evaluate(() => {
      window.shown = new Promise((done) => {
        const watcher = new MutationObserver(
          () => document.querySelector("h1") && requestAnimationFrame(() => done(Date.now())),
        );
        watcher.observe(document.body, { subtree: true, childList: true, characterData: true });
      });
    });
    const target = page.locator(["h3", ".cost", "button", ".row"][n % 4]).nth(4 * (n % 3));
    const box = await target.boundingBox();
    await mouse.click(box.x + (n % 4 === 3 ? box.width - 4 : 4), box.y + 4);
    picks.push((await card.evaluate("shown")) - (await inOurWorld(user, "pointerupAt")));
    await pause(700);
    await card.getByRole("button", { name: "Close" }).dispatchEvent("click");
    await expect(card.getByRole("heading")).toHaveCount(0);
  }
  await keyboard.up("Alt");
  figure("Alt+click to the card, the first", picks[0], "ms", { under: 100 });
  figure("Alt+click to the card, median", median(picks), "ms");
  figure("Alt+click to the card, slowest of 12", Math.max(...picks), "ms", { under: 100 });

  await user.pick(page.locator("h3").first());
  await pause(700);
  const { x, y } = await user.pointOf(page.locator("h3").first());
  await mouse.move(x, y);
  await mouse.down();
  await mouse.move(x + 10, y + 10, { steps: 5 });
  await page.evaluate(() => {
    window.paints = [];
    const count = (time) => paints.push(time) && requestAnimationFrame(count);
    requestAnimationFrame(count);
  });
  // A mouse reports 125 times a second, and does not wait for the page as Playwright's does.
  const cdp = await user.context.newCDPSession(page);
  const moves = [];
  for (let n = 1; n <= 400; n++) {
    const to = { x: x + 10 + n, y: y + 10 + 0.75 * n };
    moves.push(cdp.send("Input.dispatchMouseEvent", { type: "mouseMoved", button: "left", buttons: 1, ...to }));
    await pause(8);
  }
  await Promise.all(moves);
  const frames = await page.evaluate("paints");
  await mouse.up();
  figure("Dragging", ((frames.length - 1) * 1000) / (frames.at(-1) - frames[0]), "frames/s", { over: 59 });
});

for (const [size, files, selector] of [
  ["a small page", PRICING.static.files, ".terms"],
  ["50,000 elements", LARGE, "#card1x .blurb"],
] as const) {
  test(`the outcome on ${size}`, async ({ user, scene }) => {
    const { agent, page } = await scene(files);
    const samples = [];
    let text = "";
    const box = await page.locator(selector).boundingBox();
    const grip = () =>
      page
        .locator(selector)
        .boundingBox()
        .then(({ y }) => ({ x: box.x + box.width - 30, y: y + 10 }));
    await user.pick(await grip());
    for (let run = 1; run <= 9; run++) {
      await user.drag(await grip(), 0, 8);
      await user.write("Down");
      const { id } = await agent.note();
      await pause(300);
      // What hot reload does to a style.
      await page.addStyleTag({ content: `${selector} { margin-top: ${8 * run}px !important }` });
      await page.evaluate(() => new Promise((painted) => requestAnimationFrame(() => setTimeout(painted, 100))));
      const start = performance.now();
      text = await agent.reply(id);
      samples.push(performance.now() - start);
      expect(text).toMatch(/^matched/);
    }
    figure(`Outcome on ${size}, median`, median(samples), "ms", { under: 100 });
    figure(`Outcome on ${size}`, tokens(text), "tokens", { under: 120 });
    for (const tool of ["selected_element", "layout_snapshot", "layout_diff"]) {
      const times = [];
      for (let run = 0; run < 7; run++) times.push(await pause(300).then(() => timed(() => agent.call(tool))));
      figure(`${tool} on ${size}, median`, median(times), "ms");
    }
  });
}
