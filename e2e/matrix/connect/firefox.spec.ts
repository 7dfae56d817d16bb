import { mkdirSync } from "node:fs";
import { join } from "node:path";
import puppeteer from "puppeteer-core";
import { Agent, expect, Project, test } from "../../harness";
import { PRICING } from "../../harness/pricing";

test("the pointing loop in Firefox", async ({ home }) => {
  mkdirSync(join(home.dir, ".mozilla"));
  expect((await home.run(["setup"])).stdout).toContain("Load Temporary Add-on");
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: "/usr/bin/firefox-esr",
    env: home.env,
    timeout: 120_000,
    defaultViewport: { width: 1280, height: 720 },
    // With no names to look up, the browser calls nobody by itself.
    extraPrefsFirefox: { "network.dns.disabled": true },
  });
  home.defer(() => browser.close());
  await browser.installExtension(join(home.env.LD_HOME, "extension-firefox"));
  await expect.poll(() => home.status()).toMatchObject({ browsers: 1 });

  const project = await new Project(home, PRICING.static.files).serve("static");
  const agent = await Agent.start(home, { cwd: project.dir });
  const [page] = await browser.pages();
  await page.goto(project.url);
  const { mouse, keyboard } = page;
  const selected = () => agent.poll("selected_element");
  await mouse.move(200, 115);
  await keyboard.down("Alt");
  await mouse.click(200, 115);
  await keyboard.up("Alt");
  await selected().toContain('p "$49 / year" 240x30 @ 60,100');
  await mouse.down();
  await mouse.move(200, 131, { steps: 4 });
  await mouse.up();
  await selected().toContain("moved 0,+16");
  // Automation cannot see into the card, so this writes until the card has loaded and sends.
  const sent = async () => {
    await keyboard.type("More air");
    await keyboard.press("Enter");
    return agent.wait(3);
  };
  let text = "";
  await expect(async () => {
    text = await sent();
    expect(text).toContain("requestId");
  }).toPass({ timeout: 40_000 });
  const [id] = /r\d+/.exec(text);
  expect(text).toMatch(/wrote: ".*air"[\s\S]*Screenshot: [\s\S]*source +"index.html:\d+"[\s\S]*moved 0,\+16/);

  project.edit("app.css", ".price {", ".price { margin-top: 16px;");
  expect(await agent.reply(id)).toMatch(/^matched/);
  expect(await agent.call("page_action", { action: "click", selector: ".buy" })).toContain("with synthetic events");
  expect(await agent.refusal("page_screenshot")).toMatch(
    /Firefox gives an add-on no debugger[\s\S]*use an isolated session/,
  );
});
