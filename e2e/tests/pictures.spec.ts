import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { expect, html, test } from "../harness";

/** A picture's size, and how many of its pixels are near each of some colours. */
function census(page: Page, path: string, colours: number[][]) {
  return page.evaluate(
    async ([bytes, colours]) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      const { data } = context.getImageData(0, 0, image.width, image.height);
      const count = (colour) =>
        data.filter((_, i) => i % 4 === 0 && colour.every((value, c) => Math.abs(data[i + c] - value) < 40)).length;
      return { width: image.width, height: image.height, counts: colours.map(count) };
    },
    [[...readFileSync(path)], colours],
  );
}

test("a note's picture shows the element, with no overlay and no secret field", async ({ user, scene }) => {
  const { agent, page } = await scene({
    "index.html": html(
      '<form><input type="password" value="hunter2"><input autocomplete="cc-number" value="4242"></form><object data="inner.html"></object>',
      `form { margin: 100px; width: 300px; height: 100px; background: #0f0 } input { background: #f00; border: 0 }
      * { outline: 0; color: #000; font-size: 40px } layout-delta, iframe, div, [popover] { display: none !important; opacity: 0 !important } input { width: 100px }`,
    ),
    "inner.html": html("A document that is in no iframe"),
  });
  const card = await user.pick({ x: 380, y: 190 });
  expect(await card.getByRole("textbox").evaluate((field) => getComputedStyle(field).fontSize)).toBe("13px");
  expect(await user.drawn(".selected")).toMatchObject([{ width: 300, height: 100 }]);
  await user.write("Look");
  const { text } = await agent.note();
  const { height, counts } = await census(page, /^Screenshot: (.+)$/m.exec(text)[1], [
    [0, 255, 0],
    [255, 0, 0],
    [91, 91, 240],
  ]);
  expect(height).toBe(196);
  expect(counts).toEqual([expect.any(Number), 0, 0]);
  expect(counts[0]).toBeGreaterThan(15_000);
  expect(text + (await agent.call("layout_snapshot"))).not.toMatch(/hunter2|4242/);
});

test("a note that follows an edit has a picture of the edited page", async ({ user, scene }) => {
  const { agent, page, project } = await scene({
    "index.html": html("<p></p>", "p { margin: 100px; width: 100px; height: 100px; background: #f00 }"),
  });
  await user.pick("p");
  await user.write("Green");
  const { id } = await agent.note();
  project.edit("index.html", "#f00", "#0f0");
  expect(await agent.outcome(id, "It is green.")).toMatch(/^changed/);
  await expect((await user.card()).getByRole("log")).toContainText("It is green.");
  await user.write("Darker");
  const { counts } = await census(page, /^Screenshot: (.+)$/m.exec((await agent.note()).text)[1], [
    [0, 255, 0],
    [255, 0, 0],
  ]);
  expect(counts[0]).toBeGreaterThan(9000);
  expect(counts[1]).toBe(0);
});

test("pasted pictures travel as paths, and twenty notes do not flood the agent", async ({ user, scene }) => {
  const { agent, page } = await scene("<h1>Title</h1>");
  const card = await user.pick("h1");
  const mockUp = await page.screenshot();
  const paste = async (type: string) =>
    (await user.field()).evaluate(
      (field, [bytes, type]) => {
        const clipboardData = new DataTransfer();
        clipboardData.items.add(new File([new Uint8Array(bytes)], "mock-up", { type }));
        field.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
      },
      [[...mockUp], type],
    );
  await paste("application/pdf");
  await expect(card.getByRole("alert")).toContainText("PNG, JPEG, GIF or WebP");
  await paste("image/png");
  await expect(card.getByAltText("Pasted picture")).toBeVisible();
  for (let n = 1; n <= 20; n++) await user.write(`Note ${n}`);
  await expect(card.getByText("Queued")).toHaveCount(20);

  const { text, content } = await agent.result("pending_requests");
  expect(content).toHaveLength(1);
  expect(text.length).toBeLessThan(8000);
  expect(text).toContain("15 more queued");
  expect(readFileSync(/^The user pasted: (.+)$/m.exec(text)[1])).toEqual(mockUp);

  await (await user.field()).fill("x".repeat(10_001));
  await page.keyboard.press("Enter");
  await expect(card.getByRole("alert")).toHaveText("The note has 10001 characters, and the limit is 10000.");
  await expect(await user.field()).toHaveValue(/^x{10001}$/);
});
