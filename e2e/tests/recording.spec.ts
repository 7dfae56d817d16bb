import { expect, html, test } from "../harness";

const APP = {
  "index.html": html(
    `<h1>Orders</h1><button id="open">Filters</button> <button id="save">Save</button> <p id="puck">Puck</p>
<script>
document.getElementById("open").onclick = () => {
  puck.classList.add("moved");
  document.body.insertAdjacentHTML("beforeend", '<div class="sheet">By date</div>');
};
save.onclick = () => missing();
window.consoleError = console.error;
puck.ontransitionend = () => console.error("No %s for", "filters", new Error("offline"), { secret: 1 });
</script>`,
    `#puck { width: 80px; transition: translate 300ms } .moved { translate: 300px }
.sheet { position: fixed; top: 200px; left: 400px; opacity: 0 }`,
  ),
};

test("the person records from the card, and the note carries the delta and the anomalies", async ({ scene, user }) => {
  const { agent, page } = await scene(APP);
  const card = await user.pick("#puck");
  const [worker, { tab }] = [await user.worker(), await user.tabState()];
  const badge = () => worker.evaluate((tabId) => chrome.action.getBadgeText({ tabId }), tab.id);
  await card.getByRole("button", { name: "Record" }).click();
  await expect(card.getByText("Recording. Reproduce the glitch.")).toBeVisible();
  await expect.poll(badge).toBe("REC");
  await Promise.all([page.waitForEvent("console", (line) => line.text().includes("offline")), page.click("#open")]);
  await card.getByRole("button", { name: "Stop" }).click();
  const link = card.getByRole("button", { name: /^Recording, [\d.]+ s, \d anomal/ });
  await expect(link).toBeVisible();
  await expect.poll(badge).not.toBe("REC");
  expect(await page.evaluate("console.error === consoleError")).toBe(true);
  await card.getByRole("textbox", { name: "Note" }).click();
  await user.write("this flickers");

  const { text } = await agent.note();
  const id = /timeline_id: (\w+)/.exec(text)[1];
  expect(text).toMatch(/visibility_anomaly e\d+ div\.sheet: .*Cause: opacity: 0, from "\.sheet" "index\.html:3"/);
  expect(text).toMatch(/user_action e\d+ button#open "Filters" click/);
  expect(text).toMatch(/animation_started e\d+ p#puck transition translate none → 300px, 300ms ease/);
  expect(text).toContain('console_error "No filters for Error: offline {…}"');
  expect(await agent.call("timeline_get_delta")).toContain(`Timeline ${id},`);
  await expect(card.getByText("Goes with your next note.")).toBeHidden();
  await expect(card.getByRole("log").getByRole("button", { name: /^Recording, / })).toBeVisible();
  expect(await worker.evaluate(() => chrome.storage.session.get())).not.toHaveProperty(`recording:${tab.id}`);

  await worker.evaluate(() => chrome.storage.session.remove("viewing"));
  await card
    .getByRole("log")
    .getByRole("button", { name: /^Recording, / })
    .click();
  await expect
    .poll(() => worker.evaluate(() => chrome.runtime.getContexts({ contextTypes: ["SIDE_PANEL"] })))
    .toHaveLength(1);
  await expect.poll(() => user.stored("session", "viewing")).toBe(id);
});

test("the side panel records, draws the lanes and plays the replay", async ({ scene, user }) => {
  const { agent, page } = await scene(APP);
  const panel = await user.panel();
  await panel.getByRole("button", { name: /^Record/ }).click();
  await expect(panel.getByText("Recording. Reproduce the glitch.")).toBeVisible();
  await page.click("#save");
  await page.click("#open");
  await page.waitForFunction(() => document.getElementById("puck").getBoundingClientRect().x === 300);
  await panel.getByRole("button", { name: "Stop" }).click();

  const timeline = panel.getByRole("region", { name: "Timeline" });
  await expect(timeline.locator(".lane", { hasText: "p#puck" }).locator('[title^="animation_started"]')).toBeVisible();
  await expect(
    timeline.locator(".lane", { hasText: "div.sheet" }).getByRole("button", { name: "Cannot be seen" }),
  ).toBeVisible();
  await expect(timeline.locator(".anomaly", { hasText: "State and view differ" })).toContainText(
    "missing is not defined",
  );
  const loaded = () => panel.evaluate(() => document.querySelectorAll(".replayer-wrapper").length);
  expect(await loaded()).toBe(0);
  await timeline.getByRole("button", { name: "Play" }).click();
  const replayed = timeline.frameLocator("iframe");
  await expect(replayed.locator("#puck")).toHaveClass("moved");
  await expect(timeline.getByRole("button", { name: "Play" })).toBeVisible();
  await timeline.getByRole("slider").fill("0");
  await expect(replayed.locator("#puck")).not.toHaveClass("moved");

  // With nothing selected, stopping selects the element at fault, so that a note can be typed.
  await expect.poll(async () => (await user.selected())?.node.anchors.id).toBe("save");
  await (await user.card()).getByRole("textbox", { name: "Note" }).click();
  await user.write("Save does nothing");
  expect((await agent.note()).text).toMatch(/state_render_mismatch e\d+ button#save: its handler threw/);
  await user.configure({ language: "ru" });
  await expect(panel.getByRole("region", { name: "Хронология" })).toContainText("Не видно");
});
