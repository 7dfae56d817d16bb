import { existsSync, readdirSync, readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, html, test } from "../../harness";
import { Stage } from "../../harness/stage";
import { idIn, reached } from "../../harness/timeline";

const bundleIn = (text: string) => JSON.parse(readFileSync(/^Bundle: (.+)$/m.exec(text)[1], "utf8"));

test("old recordings are pruned, but not an exported one or that of an open note", async ({ scene, user, home }) => {
  const { agent } = await scene("<h1>Orders</h1>");
  const record = async () => {
    await reached(agent);
    await agent.call("timeline_start", { replay: false });
    return idIn(await agent.call("timeline_stop"));
  };
  const sendRecording = async () => {
    const card = await user.pick("h1");
    await card.getByRole("button", { name: "Record", exact: true }).click();
    await expect(card.getByText("Recording. Reproduce the glitch.")).toBeVisible();
    await card.getByRole("textbox", { name: "Note" }).click();
    await user.write("It flickers");
    const { id, text } = await agent.note();
    return { note: id, timeline: idIn(/timeline_id: .*/.exec(text)[0]) };
  };
  const [plain, exported] = [await record(), await record()];
  await agent.call("timeline_export_bundle", { timeline_id: exported });
  const finished = await sendRecording();
  await agent.reply(finished.note, "It cannot be done.", "error");
  const open = await sendRecording();

  const folder = join(home.env.LD_HOME, "timelines");
  const [session] = readdirSync(folder);
  const kept = () =>
    [plain, exported, finished.timeline, open.timeline].filter((id) => existsSync(join(folder, session, id)));
  expect(kept()).toHaveLength(4);
  // A hub prunes as its first recording ends, and at most once a minute after that.
  await home.killHub();
  const longAgo = new Date(Date.now() - 8 * 24 * 3600_000);
  for (const name of readdirSync(folder, { recursive: true })) utimesSync(join(folder, name), longAgo, longAgo);
  await record();
  await expect.poll(kept).toEqual([exported, open.timeline]);
});

test("keyframes show neither secret fields nor the overlay", async ({ scene, user }) => {
  const { agent, page } = await scene({
    "index.html": html(
      `<form><input type="password" value="hunter2"><input autocomplete="cc-number" value="4242"><input name="card_cvv">
<textarea name="passphrase"></textarea><object data="inner.html" width="40" height="20"></object></form>`,
      "form { margin: 100px; width: 400px; height: 100px; background: #0f0 } form * { background: #f00; border: 0; width: 50px }",
    ),
    "inner.html": html("", "html { background: #f00 }"),
  });
  await reached(agent);
  await user.pick({ x: 480, y: 190 });
  await agent.call("timeline_start", { replay: false });
  await agent.call("timeline_stop");
  const paths = (await agent.call("timeline_get_keyframes")).match(/\/\S+\.jpg$/gm);
  expect(paths).toHaveLength(2);
  for (const path of paths) {
    const seen = await page.evaluate(
      async (bytes) => {
        const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
        const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
        context.drawImage(image, 0, 0);
        const seen = { form: 0, secret: 0, overlay: 0 };
        const { data } = context.getImageData(0, 0, image.width, image.height);
        for (let at = 0; at < data.length; at += 4) {
          const [x, y] = [(at / 4) % image.width, Math.floor(at / 4 / image.width)];
          const [red, green] = [data[at], data[at + 1]];
          if (green > 215 && red < 40) seen.form++;
          if (red > 215 && green < 40) seen.secret++;
          const outside = x < 84 || x > 516 || y < 84 || y > 216;
          if (outside ? green < 235 : data[at + 2] - green > 80) seen.overlay++;
        }
        return seen;
      },
      [...readFileSync(path)],
    );
    expect(seen).toMatchObject({ secret: 0, overlay: 0 });
    expect(seen.form).toBeGreaterThan(25_000);
  }
});

test("a recording stops at the limit of its replay, says so and keeps what it had", async ({ home }) => {
  const stage = await Stage.start(home, "isolated", {
    "index.html": html(`<button onclick="this.textContent = 'Early'">Go</button><div id="ballast" hidden></div>`),
  });
  const id = idIn(await stage.call("timeline_start"));
  await stage.act("click", "button");
  for (const letter of "abc") {
    await stage.call("page_evaluate", { expression: `void (ballast.title = "${letter} ".repeat(4e6))` });
  }
  await expect
    .poll(() => stage.call("timeline_get_delta", { timeline_id: id }), { timeout: 60_000 })
    .toMatch(/stopped by itself.*its replay reached the limit of its size[\s\S]*"Go" → "Early"/);
  expect(await stage.call("timeline_stop", { timeline_id: id })).toContain("stopped by itself");
  const { replay } = bundleIn(await stage.call("timeline_export_bundle", { timeline_id: id }));
  expect(JSON.stringify(replay).match(/"Early"|"title":"\w/g)).toEqual(['"Early"', '"title":"a', '"title":"b']);
});

test("a page with too many elements is recorded without a replay", async ({ home }) => {
  const stage = await Stage.start(home, "isolated", {
    "index.html": html(`<div hidden>${"<i></i>".repeat(100_000)}</div>`),
  });
  await stage.call("timeline_start");
  expect(await stage.call("timeline_stop")).toContain("no replay, as the page has too many elements");
  expect(bundleIn(await stage.call("timeline_export_bundle")).replay).toEqual([]);
});
