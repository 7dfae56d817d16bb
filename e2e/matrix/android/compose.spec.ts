/** From the browser to real Compose: the view, the hub, the real adb, the double of adbd, and the agent. */
import { readFileSync } from "node:fs";
import { Agent, expect, Project } from "../../harness";
import { APP, Phone, test, View } from "../../harness/android";

const SOURCE = readFileSync(
  new URL("../../../android/agent/src/test/kotlin/com/example/shop/Shop.kt", import.meta.url),
  "utf8",
);
const FILE = "app/src/main/kotlin/shop/Shop.kt";

const lineOf = (code: string) => `"${FILE}:${SOURCE.split("\n").findIndex((line) => line.includes(code)) + 1}"`;

test("a drag moves a real composable's pixels, the note names its line, and the rebuilt app is measured", async ({
  home,
  user,
}) => {
  const phone = await Phone.plug(home);
  const app = await phone.launch("0", "-XX:TieredStopAtLevel=1");
  const project = new Project(home, { [FILE]: SOURCE, "admin/Shop.kt": SOURCE.replace(APP, "com.example.admin") });
  const agent = await Agent.start(home, { cwd: project.dir });
  const view = await View.open(user, () => agent.call("open_window", { url: `android://${APP}` }));

  /** A colour in the app's own picture, which has no cut-out in it. */
  const onDevice = async (x: number, y: number) => {
    const { content } = await agent.result("page_screenshot");
    const { data, mimeType } = content.find(({ type }) => type === "image");
    return view.page.evaluate(
      async ([url, x, y]) => {
        const context = new OffscreenCanvas(1, 1).getContext("2d");
        context.drawImage(await createImageBitmap(await (await fetch(url)).blob()), -2 * x, -2 * y);
        return [..."rgb"].filter((_, i) => context.getImageData(0, 0, 1, 1).data[i] > 200).join("");
      },
      [`data:${mimeType};base64,${data}`, x, y],
    );
  };

  const card = await view.pick(120, 60, "PriceTag");
  expect([await onDevice(120, 55), await onDevice(120, 105)]).toEqual(["r", "rgb"]);
  await view.drag(120, 60, 0, 24, () => expect.poll(() => onDevice(120, 105)).toBe("r"));
  expect(await onDevice(120, 55)).toBe("rgb");
  await expect(card.getByRole("heading")).toContainText("moved 0, +24");
  await user.write("More air above the price");

  const { id, text } = await agent.note();
  expect(text).toMatch(/^element {2}e\d+ PriceTag.* 120x40 @ 20,50$/m);
  expect(text).toContain(`source   ${lineOf("Box(look")} exact, in PriceTag < ${lineOf("  PriceTag(state)")}`);
  expect(text).toMatch(/^parent {3}e\d+ Column .*, column/m);
  expect(await agent.reply(id)).toMatch(/^pending/);
  await expect.poll(() => onDevice(120, 55)).toBe("r");

  await app.stop();
  await phone.launch("24", "-XX:TieredStopAtLevel=1");
  await expect(card.getByRole("log")).toContainText("Matched");
  expect(await agent.call("status")).toContain("matched: asked move 0,+24, measured move 0,+24");

  const map = await agent.call("page_map");
  expect(map).toMatch(/button "Buy"/);
  expect(map).not.toContain("hunter2");
  expect(await agent.call("element_inspect", { selector: "Button" })).toContain(`${lineOf("Button(onClick")} exact`);
  expect(await agent.call("element_inspect", { selector: '[text="Row 1"]' })).toContain(lineOf("items(50)"));
  expect(await onDevice(30, 212)).toBe("");

  // An edit that was never sent goes with the view.
  await expect.poll(() => view.colour(190, 134)).toBe("b");
  await view.pick(190, 134, "Box");
  await view.drag(190, 134, 100, 0);
  await expect.poll(() => onDevice(290, 134)).toBe("b");
  await view.page.goto(view.page.url().replace("device.html", "sidepanel.html"));
  await expect.poll(async () => [await onDevice(190, 134), await onDevice(290, 134)]).toEqual(["b", "rgb"]);
});
