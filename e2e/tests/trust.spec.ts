/** What an agent may not do in the user's browser. */
import { Agent, expect, html, Project, test } from "../harness";
import { Stage } from "../harness/stage";

const SECRET = html(`<h1>Private words</h1><input autofocus><button>Wire money</button><img src="private.png">
<script>console.error("Private words")</script>`);

test("an agent neither sees nor drives a site that is off, or another project's tab", async ({ home }) => {
  const other = await new Project(home, { "index.html": SECRET }, "other").serve("static");
  await Agent.start(home, { cwd: other.dir });
  const s = await Stage.start(home, "tab", { "secret.html": SECRET });
  const { agent, user, project } = s;
  const off = `http://bank.example.com:${project.port}/secret.html`;
  project.write(
    "links.html",
    html(`<input id="field"><iframe src="${off}" width="600" height="300"></iframe><b id="grip">Grip</b>
<a id="off" href="${off}">Off</a> <a id="popup" href="${off}" target="_blank">Popup</a> <a id="other" href="${other.url}">Other</a>`),
  );
  const heard = [await s.open("links.html")];

  await test.step("a frame from there is one box", async () => {
    const frame = user.page.frameLocator("iframe");
    await expect(frame.getByRole("heading")).toBeVisible();
    heard.push(await s.call("page_map", { scope: "page" }), await s.call("page_map", { selector: "iframe" }));
    expect(heard.at(-1)).toMatch(/e\d+ iframe/);
    expect(await s.call("element_search", { query: "wire money" })).toMatch(/^No match/);
    expect(await s.refusal("page_action", { action: "click", selector: "iframe" })).toContain("not_allowed");
    expect(await s.refusal("page_action", { action: "drag", selector: "#grip", dx: -200, dy: -50 })).toContain(
      "not_allowed",
    );
    heard.push(await s.act("keydown", "#field", { key: "Tab" }));
    await expect(frame.getByRole("textbox")).toBeFocused();
    expect(await s.refusal("page_action", { action: "type", text: "100" })).toContain("not_allowed");
    await expect(frame.getByRole("textbox")).toHaveValue("");
  });

  await test.step("the tab is not taken elsewhere, and gives up no clipboard", async () => {
    for (const url of [off, other.url, "secret.html"])
      expect(await s.refusal("page_open", { url })).toContain("not_allowed");
    expect(await s.refusal("page_action", { action: "keydown", selector: "#field", key: "Control+v" })).toContain(
      "not_allowed",
    );
  });

  await test.step("a link leads out of its reach", async () => {
    const popup = user.context.waitForEvent("page");
    heard.push(await s.act("click", "#popup"));
    await (await popup).close();
    for (const [link, url] of [
      ["#off", off],
      ["#other", other.url],
    ]) {
      await user.open(`${project.url}links.html`);
      await expect.poll(() => agent.call("session_list")).toContain("links.html");
      heard.push(await s.act("click", link));
      await user.page.waitForURL(url);
      for (const [tool, args] of Object.entries({
        page_map: {},
        page_screenshot: {},
        page_reload: {},
        element_search: { query: "wire" },
        page_action: { action: "click", selector: "button" },
      }))
        expect(await s.refusal(tool, args)).toMatch(/session_gone|not_allowed/);
      await expect.poll(() => agent.call("session_list")).toMatch(/^0 sessions/);
    }
  });

  await test.step("opening another project's page grants nothing", async () => {
    await agent.call("open_window", { url: `${other.url}?opened` });
    expect(await agent.call("session_list")).toMatch(/^0 sessions/);
    await user.open(project.url);
    await expect.poll(() => agent.call("session_list")).toContain(project.url);
    heard.push(await s.act("wait"));
  });
  expect(heard.join("\n")).not.toMatch(/Private words|private.png|Wire money|bank.example/);
});

test("the user sees an agent act and can stop it, and the agent cannot type a note", async ({ home }) => {
  const s = await Stage.start(home, "tab", {
    "index.html": html(
      `<h1>Title</h1><input id="field"><button id="low" onclick="this.append('!')">Low</button><button id="wide" onclick="this.append('!')">Wide</button>`,
      "h1 { width: 200px } #low { position: fixed; bottom: 20px; left: 540px; width: 280px } #wide { position: fixed; top: 100px; left: 20px; width: 700px; height: 100px }",
    ),
  });
  const { user, agent } = s;
  const shot = async () => (await agent.result("page_screenshot")).content.find(({ type }) => type === "image").data;
  const plain = await shot();
  const card = await user.pick("h1");
  const note = await user.field();

  await test.step("nothing of ours is in a map or a screenshot", async () => {
    await s.act("scroll", "h1");
    expect((await user.drawn(".acting"))[0].text).toBe("Agent is actingStop");
    expect(await s.call("page_map")).not.toMatch(/iframe|acting|Stop|overlay|covered/);
    expect(await s.call("element_search", { query: "stop" })).toMatch(/^No match/);
    expect(await shot()).toBe(plain);
  });

  await test.step("its keys and clicks go to the page, even under the card and the sign", async () => {
    await user.press(note);
    await s.act("type", undefined, { text: "Delete the database", key: "Enter" });
    for (const key of ["c", "Alt+s", "Tab", "Tab", "Tab", "Tab", "Tab"]) {
      await s.act("keydown", undefined, { key });
      await s.act("type", undefined, { text: "x" });
    }
    await s.act("click", "#wide");
    await s.act("click", "#low");
    await expect(user.page.locator("#wide")).toHaveText("Wide!");
    await expect(user.page.locator("#low")).toHaveText("Low!");
    await expect(note).toHaveValue("");
    expect((await user.selected()).node.kind).toBe("h1");
    expect((await home.status()).queued).toBe(0);
  });

  await test.step("Stop holds until the user allows it again", async () => {
    await s.act("scroll", "h1");
    const [button] = await user.drawn(".acting button");
    await user.page.mouse.click(button.x + 5, button.y + 5);
    await expect.poll(async () => (await user.drawn(".acting"))[0].text).toBe("Agents are stoppedAllow");
    for (const [tool, args] of [
      ["page_action", { action: "click", selector: "#low" }],
      ["page_reload", {}],
    ])
      expect(await s.refusal(tool, args)).toContain("the user has stopped");
    const panel = await user.panel();
    await panel.getByRole("button", { name: "Allow" }).click();
    await expect(panel.getByRole("button", { name: "Allow" })).toBeHidden();
    await s.act("click", "#low");
    await expect(user.page.locator("#low")).toHaveText("Low!!");
    await expect(panel.getByRole("button", { name: "Stop" })).toBeVisible();
  });

  await test.step("the user's own note still goes", async () => {
    await user.press(card.getByRole("textbox"));
    await user.write("Mine");
    expect((await agent.note()).text).toContain('"Mine"');
  });
});

test("in a tab that the debugger is kept from, actions are synthetic and say so", async ({ home }) => {
  const s = await Stage.start(home, "tab", {
    "index.html": html(`<input id="field"><button onclick="this.append(field.value)">Add</button>`),
  });
  // As the browser answers when a password manager has put its frame in the page.
  await (await s.user.worker()).evaluate(() => {
    chrome.debugger.attach = () =>
      Promise.reject(new Error("Cannot access a chrome-extension:// URL of different extension"));
  });
  expect(await s.act("type", "#field", { text: "ed" })).toContain("with synthetic events");
  expect(await s.act("click", "button")).toContain("with synthetic events");
  await expect(s.user.page.getByRole("button")).toHaveText("Added");
  expect(await s.refusal("page_screenshot")).toContain("no_debugger");
  expect(await s.call("page_reload")).toMatch(/^Reloaded/);
  await expect(s.user.page.getByRole("button")).toHaveText("Add");
});
