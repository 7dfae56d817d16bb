import { readFileSync, statSync } from "node:fs";
import { expect, test } from "../harness";
import { PRICING } from "../harness/pricing";

test("a drag and a note in a Vite app reach the agent, and its edit and reply come back", async ({
  user,
  scene,
  home,
}) => {
  const { agent, project, page } = await scene(PRICING.vite.files, "vite");
  const waiting = agent.note();
  const card = await user.pick(".price");
  await expect(card.getByRole("status")).toHaveText("Agent (app) is listening");
  await user.drag(".price", 0, 16);
  expect((await page.locator(".price").boundingBox()).y).toBe(116);
  await user.write("More air above the price");

  const { id, text } = await waiting;
  expect(text).toContain('The user wrote: "More air above the price"');
  expect(text).toContain(`page     "${project.url}" 1280x720`);
  expect(text).toMatch(/^element {2}e\d+ p "\$49 \/ year" 240x30 @ 60,100$/m);
  expect(text).toMatch(/^anchors {2}testid "plan-price", class "price", path ".*p:nth-of-type\(1\)"$/m);
  expect(text).toMatch(/^parent {3}e\d+ div.plan 280x190 @ 40,40, flex column, gap 10 < section.plans < main/m);
  expect(text).toMatch(/^sibling {2}e\d+ h3 "Pro" 240x30 @ 60,60\nsibling {2}e\d+ p "Billed yearly" 240x30 @ 60,140$/m);
  expect(text).toMatch(/^edit {5}moved 0,\+16 to 240x30 @ 60,116$/m);
  expect(text).toMatch(/reply_in_window\(requestId="r1"\), then wait_for_message\(round=1\)\.$/);
  const picture = /^Screenshot: (.+)$/m.exec(text)[1];
  expect(picture.startsWith(home.env.LD_HOME)).toBe(true);
  expect(readFileSync(picture).subarray(0, 2).toString("hex")).toBe("ffd8");
  expect(statSync(picture).mode & 0o077).toBe(0);

  project.edit("src/app.css", ".price {", ".price { margin-top: 16px;");
  const out = await agent.reply(id, "Added **16px** above it.");
  expect(out).toMatch(/^matched: asked move 0,\+16, measured move 0,\+16\./);
  await expect(card.getByRole("log")).toContainText("Added 16px above it.");
  await expect(card.getByRole("log")).toContainText("Matched");
  await expect
    .poll(() =>
      page.evaluate(
        () => document.getAnimations().filter((a) => "translate" in (a.effect.getKeyframes()[0] ?? {})).length,
      ),
    )
    .toBe(0);
  expect((await page.locator(".price").boundingBox()).y).toBe(116);
  await expect.poll(() => user.drawn(".ghost")).toEqual([]);
});
