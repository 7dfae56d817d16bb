import { existsSync } from "node:fs";
import { expect, test } from "../harness";
import { PRICING } from "../harness/pricing";

test("notes are held, edited, withdrawn and sent together, and the badge counts the open ones", async ({
  user,
  scene,
}) => {
  const { agent } = await scene(PRICING.static.files);
  const badge = () => expect.poll(async () => (await user.worker()).evaluate(() => chrome.action.getBadgeText({})));
  for (const selector of [".title", ".price", ".terms"]) {
    await user.pick(selector);
    await user.write(`About ${selector}`, "Alt+Enter");
  }
  await badge().toBe("3");
  await expect.poll(() => user.drawn(".note.queued")).toHaveLength(3);
  const panel = await user.panel();
  await expect(panel.locator(".state")).toHaveText(["Held", "Held", "Held"]);
  expect(await agent.call("pending_requests")).toContain("No notes are queued");

  const entry = (text: string) => panel.getByRole("article").filter({ hasText: text });
  await expect(panel.getByRole("region", { name: "Agents" })).toContainText("Agent (app)");
  await entry("About .terms").getByRole("button", { name: "Withdraw" }).click();
  await expect(entry("About .terms")).toHaveCount(0);
  await entry("About .price").getByRole("button", { name: "Edit" }).click();
  await panel.getByRole("textbox").fill("Reworded");
  await panel.getByRole("button", { name: "Save" }).click();
  await expect(panel.locator(".said p")).toHaveText(["Reworded", "About .title"]);
  await panel.getByRole("button", { name: "Send 2 held" }).click();
  await expect(panel.locator(".state")).toHaveText(["Queued", "Queued"]);
  expect((await agent.call("pending_requests")).match(/(?<=wrote: ").*(?=")/g)).toEqual(["About .title", "Reworded"]);
  await badge().toBe("2");
  await panel.getByRole("button", { name: "All" }).click();
  await expect(panel.locator(".state")).toHaveText(["Cancelled", "In work", "In work"]);
});

test("the inbox shows loose replies, goes to a note's element, and clears its history", async ({ user, scene }) => {
  const { agent, page, project } = await scene(PRICING.static.files);
  await user.pick(".buy");
  await user.write("Rounder");
  const { id, text } = await agent.note();
  await agent.reply(id, "The build is broken.", "error");
  await agent.call("reply_in_window", { text: "A general remark" });
  expect(await agent.refusal("reply_in_window", { text: "A stray reply", requestId: "r99" })).toContain(
    'there is no note "r99"',
  );
  await user.pick(".title");
  await user.write("Still open");
  await page.goto("about:blank");

  const panel = await user.panel();
  await expect(panel.locator(".markdown")).toHaveText(["A stray reply", "A general remark", "The build is broken."]);
  const opening = user.context.waitForEvent("page");
  await panel.getByRole("button", { name: /^button.buy/ }).click();
  user.page = await opening;
  await expect((await user.card()).getByRole("log")).toContainText("The build is broken.");
  expect([user.page.url(), (await user.selected()).node.text]).toEqual([project.url, "Buy Pro"]);

  await panel.getByText("Settings").click();
  await panel.getByRole("button", { name: "Clear the history" }).click();
  await panel.getByRole("button", { name: "Delete all finished notes" }).click();
  await expect(panel.locator(".said")).toHaveText(["Still open"]);
  await expect(panel.locator(".markdown")).toHaveCount(0);
  expect(existsSync(/^Screenshot: (.+)$/m.exec(text)[1])).toBe(false);
});
