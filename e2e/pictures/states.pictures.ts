/** Takes the README's picture, and one of every state in both themes for a person to look over. */
import { mkdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { Agent, expect, Project, test, User } from "../harness";

const path = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));
const DEMO = Object.fromEntries(
  ["index.html", "demo.css", "demo.js"].map((name) => [
    name,
    readFileSync(path(`../../bridge/demo/page/${name}`), "utf8"),
  ]),
);
DEMO["index.html"] = DEMO["index.html"].replace(
  /<aside[\s\S]*<\/aside>|<section id="questions"[\s\S]*<\/section>/g,
  "",
);
const settled = () => new Promise((later) => setTimeout(later, 700));

/** How far the badge is from the right edge of its heading. */
const roomOf = (page) =>
  page
    .locator(".badge")
    .evaluate((badge) => badge.parentElement.getBoundingClientRect().right - badge.getBoundingClientRect().right);

async function studio(home, colorScheme: "light" | "dark", deviceScaleFactor = 1) {
  const user = await User.start(home, {
    newcomer: deviceScaleFactor === 1,
    context: { colorScheme, deviceScaleFactor },
    flags: [`--force-device-scale-factor=${deviceScaleFactor}`],
  });
  const project = await new Project(home, DEMO, "fernhouse").serve("static");
  return { user, project, page: await user.open(project.url) };
}

for (const theme of ["light", "dark"] as const) {
  test(`every state, ${theme}`, async ({ home }) => {
    const { user, project, page } = await studio(home, theme);
    await user.configure({ theme });
    const shoot = (name: string, of = page) =>
      settled().then(() => of.screenshot({ path: path(`../../.cache/pictures/${theme}-${name}.png`) }));
    await page.mouse.move(200, 282);
    await page.keyboard.down("Alt");
    await shoot("1-highlight");
    await page.keyboard.up("Alt");
    const card = await user.pick(".badge");
    await page.keyboard.down("Alt");
    await page.mouse.move(560, 500);
    await shoot("2-distance");
    await page.keyboard.up("Alt");
    await user.configure({ hintSeen: true });

    const agent = await Agent.start(home, { cwd: project.dir, name: "Coding agent" });
    const { x, y } = await user.pointOf(".badge");
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + (await roomOf(page)), y, { steps: 4 });
    await shoot("3-drag");
    await page.mouse.up();
    await user.write("Push the badge to the right edge");
    await card.getByRole("button", { name: "Details" }).click();
    await shoot("4-queued-details");
    await card.getByRole("button", { name: "Details" }).click();
    const { id } = await agent.note();
    await agent.reply(id, "Looking at `.badge` now.", "working");
    await shoot("5-working");
    project.edit("demo.css", ".badge {", ".badge { margin-left: 40px;");
    await agent.reply(id, "Gave it a **margin**.");
    await shoot("6-differs");

    await user.pick(page.locator(".price").first());
    await (await user.card()).getByRole("button", { name: "Hide" }).click();
    await (await user.card()).getByRole("textbox").fill("No price on the smallest plan");
    await (await user.card()).getByRole("button", { name: "Hold" }).click();
    const panel = await user.panel();
    await panel.getByText("Settings").click();
    await shoot("7-panel", panel);
    await user.configure({ language: "ru" });
    await page.getByRole("button", { name: "Choose Sprout" }).click();
    await user.pick("dialog h2");
    await shoot("8-dialog-russian");
  });
}

test("the loop, for the README", async ({ home }) => {
  const { user, project, page } = await studio(home, "light", 2);
  const agent = await Agent.start(home, { cwd: project.dir, name: "Coding agent" });
  const shoot = async () => {
    await settled();
    return `data:image/png;base64,${(await page.screenshot({ clip: { x: 470, y: 215, width: 690, height: 415 } })).toString("base64")}`;
  };
  const waiting = agent.note();
  await user.pick(".badge");
  await user.drag(".badge", await roomOf(page), 0, { snap: true });
  await (await user.field()).fill("Push the badge to the right edge");
  const before = await shoot();
  await page.keyboard.press("Enter");
  const note = await waiting;
  project.edit("demo.css", ".badge {", ".badge {\n  margin-left: auto;");
  const outcome = await agent.reply(note.id, "Done, with `margin-left: auto`.");
  expect(outcome).toMatch(/^matched/);
  agent.wait().catch(() => "the picture is taken");
  const after = await shoot();

  const sheet = await user.context.newPage();
  await sheet.setViewportSize({ width: 1240, height: 100 });
  await sheet.setContent(`<style>
    body { margin: 0; padding: 20px; display: grid; grid-template-columns: 1fr 1fr; gap: 8px 20px; background: #fff; font: 600 15px Inter, sans-serif; color: #1b1b28 }
    img { width: 100%; border-radius: 12px; outline: 1px solid #e2e2ea } p { margin: 6px 0 0 } b { color: #5b5bf0; margin-right: 6px } .wide { grid-column: 1 / -1 }
    pre { margin: 0; padding: 14px 16px; border-radius: 12px; background: #1d1d28; color: #dcdcea; font: 12.5px/18px "DejaVu Sans Mono", monospace; white-space: pre-wrap }
    </style><p><b>1</b>Alt+click, drag, type a note</p><p><b>3</b>The reply and the measured outcome come back in place</p><img src="${before}"><img src="${after}">
    <p class="wide"><b>2</b>The agent reads this, and edits the code</p><pre class="wide"></pre>`);
  const shown = note.text.split("\n").filter((line) => !/^(Screenshot|Session|Sent)/.test(line));
  await sheet
    .locator("pre")
    .evaluate((pre, text) => Object.assign(pre, { textContent: text }) && null, shown.join("\n"));
  mkdirSync(path("../../docs"), { recursive: true });
  await sheet.screenshot({ path: path("../../docs/loop.png"), fullPage: true, scale: "css" });
});
