/** Each limit on a note can be reached, and what goes past it is refused by name. */
import { expect, html, test } from "../../harness";

test("a note takes 50 elements, and the card says that it takes no more", async ({ user, scene }) => {
  const cells = Array.from({ length: 51 }, (_, n) => `<p>${n}</p>`).join("");
  const { agent, page } = await scene({
    "index.html": html(cells, "body { display: grid; grid: auto-flow 30px / repeat(3, 40px) } p { margin: 0 }"),
  });
  // The first is the furthest right, so that the card covers none.
  const at = (n: number) => ({ x: 100 - 40 * (n % 3), y: 10 + 30 * Math.floor(n / 3) });
  const card = await user.pick(at(0));
  await user.field();
  for (const key of ["Alt", "Shift"]) await page.keyboard.down(key);
  for (let n = 1; n <= 50; n++) await page.mouse.click(at(n).x, at(n).y);
  for (const key of ["Shift", "Alt"]) await page.keyboard.up(key);
  await expect(card.getByRole("heading")).toContainText("50 elements the most that a note takes");
  await (await user.field()).fill("All of these");
  await page.keyboard.press("Enter");
  const { id, text } = await agent.note();
  expect(text).toContain('wrote: "All of these"');
  expect(await agent.refusal("reply_in_window", { requestId: id, text: "ж".repeat(10_001) })).toContain(
    "the reply has 10001 characters, and the limit is 10000",
  );
  expect(await agent.reply(id, "ж".repeat(10_000), "error")).toContain("Shown in the thread");
});
