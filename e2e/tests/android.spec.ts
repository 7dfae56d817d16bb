import { existsSync, readFileSync } from "node:fs";
import { connect } from "node:net";
import { Agent, expect, Project } from "../harness";
import { APP, Phone, test, View } from "../harness/android";

const ANDROID = { LD_TARGET: "android" };

const LAYOUT = `<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android">
  <TextView android:text="Pro plan" />
  <TextView android:id="@+id/price" />
</LinearLayout>`;

/** What uiautomator and screencap give for a screen whose price is at top, in dp. */
async function shop(page, top: number, colour = "#f00") {
  const node = (kind, attrs, y, h) =>
    `<node class="android.widget.${kind}" ${attrs} bounds="[40,${2 * y}][280,${2 * (y + h)}]"/>`;
  const png = await page.evaluate(
    ([top, colour]) => {
      const canvas = Object.assign(document.createElement("canvas"), { width: 720, height: 1280 });
      const context = Object.assign(canvas.getContext("2d"), { fillStyle: "#fff", font: "36px sans-serif" });
      context.fillRect(0, 0, 720, 1280);
      Object.assign(context, { fillStyle: colour }).fillRect(40, 2 * top, 240, 80);
      Object.assign(context, { fillStyle: "#000" }).fillText("Pro plan", 40, 140);
      context.fillText("$49", 50, 2 * top + 50);
      context.fillText("Buy", 40, 850);
      return canvas.toDataURL().split(",")[1];
    },
    [top, colour],
  );
  return {
    "dump.xml": `<hierarchy rotation="0"><node class="android.widget.LinearLayout" package="${APP}" bounds="[0,0][720,1280]">
${node("TextView", 'text="Pro plan"', 50, 30)}${node("TextView", `text="$49" resource-id="${APP}:id/price"`, top, 40)}
${node("Button", 'text="Buy" clickable="true"', 400, 40)}</node></hierarchy>`,
    "screen.png": Buffer.from(png, "base64"),
  };
}

/** The strong channels in the middle of a picture, as View.colour gives them. */
function middleColour(page, path: string) {
  return page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const context = new OffscreenCanvas(1, 1).getContext("2d");
      context.drawImage(image, -image.width / 2, -image.height / 2);
      return [..."rgb"].filter((_, i) => context.getImageData(0, 0, 1, 1).data[i] > 200).join("");
    },
    [...readFileSync(path)],
  );
}

/** One green frame of H.264, from the browser's own encoder. */
async function greenVideo(page) {
  const bytes = await page.evaluate(async () => {
    const [canvas, chunks] = [new OffscreenCanvas(360, 640), []];
    Object.assign(canvas.getContext("2d"), { fillStyle: "#0f0" }).fillRect(0, 0, 360, 640);
    const output = (chunk) => chunk.copyTo(chunks[chunks.push(new Uint8Array(chunk.byteLength)) - 1]);
    const encoder = new VideoEncoder({ output, error: console.error });
    encoder.configure({ codec: "avc1.42001f", width: 360, height: 640, avc: { format: "annexb" } });
    encoder.encode(new VideoFrame(canvas, { timestamp: 0 }), { keyFrame: true });
    await encoder.flush();
    return chunks.flatMap((chunk) => [...chunk]);
  });
  return Buffer.from(bytes);
}

test("in an app with no agent, a drag moves a cut-out, and the reply is measured once the app is back", async ({
  home,
  user,
}) => {
  const [before, after] = [await shop(user.page, 100), await shop(user.page, 160, "#00f")];
  const phone = await Phone.plug(home, before);
  const project = new Project(home, { "app/src/main/res/layout/plan.xml": LAYOUT });
  const agent = await Agent.start(home, { cwd: project.dir, env: { ...ANDROID, LD_ANDROID_PACKAGE: APP } });
  const view = await View.open(user, () => agent.call("open_window"));
  await expect(view.page.getByRole("combobox", { name: "Device" })).toHaveText("Test Phone");
  await expect(view.page.getByRole("note")).toContainText("No agent in this app");

  const price = await view.at(120, 120);
  await view.page.mouse.move(price.x, price.y);
  await expect.poll(() => view.marks(".name")).toEqual(["TextView#price  120 × 40"]);
  await view.drag(200, 300, 60, 60, async () => {
    await expect.poll(() => view.marks(".region")).toHaveLength(1);
    await view.page.keyboard.press("Escape");
  });
  await expect.poll(() => view.marks(".region")).toEqual([]);
  const card = await view.pick(120, 120, "TextView#price");
  await expect(card.getByRole("link")).toContainText("plan.xml:3");
  await view.drag(120, 120, 0, 60);
  await expect(card.getByRole("heading")).toContainText("moved 0, +60");
  await expect.poll(async () => [await view.colour(120, 120), await view.colour(120, 180)]).toEqual(["rgb", "r"]);
  expect(await agent.selection()).toMatch(/^source {3}".*plan.xml:3"/m);
  await user.write("Lower");

  const { id, text } = await agent.note();
  expect(text).toContain("Units: dp");
  expect(text).toContain(`page     "android://${APP}/" 360x640`);
  expect(text).toMatch(/^element {2}e\d+ TextView "\$49" 120x40 @ 20,100$/m);
  expect(text).toMatch(/^source {3}"app\/src\/main\/res\/layout\/plan.xml:3"/m);
  expect(text).toMatch(/^edit {5}moved 0,\+60 to 120x40 @ 20,160/m);
  expect(await middleColour(view.page, /^Screenshot: (.+)$/m.exec(text)[1])).toBe("r");
  expect(await agent.reply(id)).toMatch(/^pending: .* has to be built/);

  phone.put({ "dump.xml": before["dump.xml"].replace(APP, "com.example.launcher"), "screen.png": after["screen.png"] });
  await expect(view.page.getByRole("alert")).toContainText("Another app is in front");
  expect(await agent.refusal("layout_snapshot")).toContain("wrong_app");
  phone.put({ pid: "42", ...after });
  await expect(card.getByRole("log")).toContainText("Matched", { timeout: 30_000 });
  expect(await agent.call("layout_diff")).toMatch(/matched: asked move 0,\+60, measured move 0,\+60/);
  await expect.poll(() => view.marks(".ghost, .target")).toEqual([]);

  await expect.poll(() => view.colour(120, 180)).toBe("b");
  await expect.poll(() => agent.selection()).toMatch(/^element .* @ 20,160$/m);
  await user.write("Darker");
  const picture = /^Screenshot: (.+)$/m.exec((await agent.note()).text)[1];
  expect(await middleColour(view.page, picture)).toBe("b");

  await user.close();
  await view.page.getByRole("article").getByRole("button").first().click();
  await expect(card.getByRole("heading")).toBeVisible();
});

test("the tools read and drive a device, and name what is wrong with it", async ({ home, user }) => {
  const listens = () =>
    new Promise((tell) => {
      const socket = connect(Number(home.env.ANDROID_ADB_SERVER_PORT), "127.0.0.1", () => tell(!!socket.destroy()));
      socket.on("error", () => tell(false));
    });
  const web = await Agent.start(home);
  expect(await web.refusal("layout_snapshot")).toContain("no_session");
  const lost = await Agent.start(home, { env: { ...ANDROID, PATH: "" } });
  expect(await lost.refusal("layout_snapshot")).toContain("no_adb");
  await lost.client.close();
  expect(await listens()).toBe(false);

  const agent = await Agent.start(home, { env: ANDROID });
  expect(await agent.refusal("page_map")).toContain("no_device");
  expect(await listens()).toBe(true);
  const phone = await Phone.plug(home, await shop(user.page, 100));
  await agent.poll("page_map").toMatch(/button "Buy"/);
  expect(await web.refusal("page_map")).toContain("no_session");
  const { stdout } = await home.run(["doctor"], { env: ANDROID });
  expect(stdout).toMatch(/^ok +android +"Test Phone" shows ".*shop\/", with 4 nodes; the app runs no agent$/m);

  expect(await agent.call("layout_snapshot")).toMatch(/TextView.*"\$49".* 120x40 @ 20,100/);
  const ref = /e\d+/.exec(await agent.call("element_search", { query: "buy button" }))[0];
  expect(await agent.call("element_inspect", { selector: ref })).toContain("120x40 @ 20,400");
  const { content } = await agent.result("page_screenshot", { selector: "#price" });
  expect(content.find(({ type }) => type === "image").mimeType).toBe("image/jpeg");

  const after = await shop(user.page, 130);
  phone.put({ "next.xml": after["dump.xml"], "input.sh": "mv next.xml dump.xml" });
  expect(await agent.call("page_action", { action: "click", selector: ref })).toMatch(/moved .*"\$49" by 0,\+30/);
  expect(phone.calls("input")).toEqual(["input <tap> <160> <840>"]);
  expect(await agent.call("layout_diff")).toMatch(/moved .*"\$49" by 0,\+30/);
  phone.put({ secure: "" });
  expect(await agent.refusal("page_screenshot")).toContain("secure_window");
});

test("the user picks a device, uses the app with video, and an unseen view asks for nothing", async ({
  home,
  user,
}) => {
  const panel = await user.panel();
  const files = { ...(await shop(panel, 100)), "video.h264": await greenVideo(panel) };
  const [other, phone] = [await Phone.plug(home, files), await Phone.plug(home, files)];
  const agent = await Agent.start(home, { env: ANDROID });
  await agent.poll("page_map").toContain("several_devices");
  const view = await View.open(user, () => panel.getByRole("button", { name: "Open an Android device" }).click());
  const { page } = view;
  await expect(page.getByRole("alert")).toContainText("Several devices");
  await page.getByRole("combobox", { name: "Device" }).selectOption(phone.serial);
  await expect.poll(() => view.colour(120, 120)).toBe("r");
  await expect.poll(async () => (await agent.result("page_map")).failed).toBe(false);

  await page.getByRole("switch").check();
  await expect.poll(() => view.colour(120, 120)).toBe("g");
  await view.drag(100, 300, 0, 100, () => page.keyboard.press("Escape"));
  await view.drag(100, 400, 0, -200);
  await page.keyboard.type("$(id)");
  await page.keyboard.press("Escape");
  await expect.poll(() => phone.calls("input").at(-1)).toBe("input <keyevent> <KEYCODE_BACK>");
  const [swipe, ...typed] = phone.calls("input").slice(0, -1);
  expect(swipe).toMatch(/^input <swipe> <200> <800> <200> <400> /);
  expect(typed.map((call) => /^input <text> <(.*)>$/.exec(call)[1]).join("")).toBe("$(id)");
  expect(existsSync(`${other.dir}/log`) ? readFileSync(`${other.dir}/log`, "utf8") : "").toBe("");
  await page.getByRole("switch").uncheck();

  phone.put({ secure: "" });
  await expect(page.getByRole("note").last()).toContainText("This window is secure");
  expect(await view.colour(120, 120)).toBe("");

  // The page's clock is the test's from here, and each request for a device is counted, and fails.
  await page.clock.install();
  await page.reload();
  await expect(view.screen).toBeVisible();
  await page.evaluate(() => {
    globalThis.asked = 0;
    chrome.runtime.sendMessage = async ({ params }) => {
      asked += params?.method === "device.list" ? 1 : 0;
      return { fault: { code: "link_stalled" } };
    };
  });
  await expect(page.getByRole("alert")).toContainText("does not answer");
  const askedInAMinute = async () => {
    const before = await page.evaluate(() => asked);
    await page.clock.runFor(60_000);
    return (await page.evaluate(() => asked)) - before;
  };
  const failing = await askedInAMinute();
  expect(failing).toBeGreaterThan(3);
  expect(failing).toBeLessThan(20);
  await page.evaluate(() => Object.defineProperty(document, "hidden", { value: true }));
  expect(await askedInAMinute()).toBe(0);
});
