/** What the user and the page do between a note and its outcome is not taken for the edit, and loses nothing. */
import { expect, livePage, test, type User } from "../../harness";
import { ask } from "../../harness/ask";

const page = (body: string, css = "") => livePage(body, `h1 { margin: 0; width: 200px } ${css}`);

const left = (user: User) => expect.poll(async () => (await user.page.locator("h1").boundingBox()).x);

test("a carousel's turn is no side effect, and a push that it gets is one", async ({ user, scene }) => {
  const slides = '<div class="slide"><b>One</b></div><div class="slide"><i>Second</i></div><div class="slide">3</div>';
  const opened = await scene(
    page(
      `<h1>Title</h1><div id="reel"><div id="track">${slides}</div></div><div id="swap">${slides}</div>`,
      `#reel { width: 300px; overflow: hidden } #track { display: flex; transform: translateX(-600px) }
      .slide { flex: 0 0 300px } #swap > :not(:first-child) { display: none }`,
    ),
  );
  const id = await ask(user, opened, "h1", [0, 16]);
  await opened.page.evaluate(`track.style.transform = "translateX(-300px)";
    swap.children[0].style.display = "none"; swap.children[1].style.display = "block"`);
  await opened.page.addStyleTag({ content: "h1 { margin-top: 16px } body { display: flow-root }" });
  const outcome = await opened.agent.reply(id);
  expect(outcome).toMatch(/^matched/);
  expect(outcome.match(/^(moved|came|went|overflows|overlaps).*/gm)).toEqual([
    expect.stringMatching(/^moved e\d+ div#reel and 1 more by 0,\+16$/),
  ]);
});

test("boxes that are laid out only once they are scrolled to are no side effect", async ({ user, scene }) => {
  const opened = await scene(
    page(
      `<h1>Title</h1>${"<section><p>Text</p></section>".repeat(12)}`,
      `section { content-visibility: auto; contain-intrinsic-size: auto 900px } p { margin: 0; height: 300px }
      body { overflow-anchor: none }`,
    ),
  );
  const id = await ask(user, opened, "h1", [16, 0]);
  await opened.page
    .locator("p")
    .last()
    .evaluate((last) => last.scrollIntoView());
  await opened.page.waitForFunction(() =>
    document.querySelector("section:last-of-type p").checkVisibility({ contentVisibilityAuto: true }),
  );
  await opened.page.addStyleTag({ content: "h1 { margin-left: 16px }" });
  expect(await opened.agent.reply(id)).toMatch(/^matched: .* Nothing else moved\./);
  await expect(opened.page.locator("section").last(), "measuring scrolls nothing").toBeInViewport();
});

test("a search in the address is the same page, and an id in it is another", async ({ user, scene }) => {
  const opened = await scene(page("<h1>Title</h1>"));
  const go = (query: string) => opened.page.evaluate((to) => history.pushState(null, "", to), query);
  const id = await ask(user, opened, "h1", [16, 0]);
  await go("?id=7");
  await left(user).toBe(0);
  await go("?q=red");
  await left(user).toBe(16);
  await user.pick("h1");
  await go("?q=blue");
  await expect.poll(async () => (await user.tabState())?.selection?.pick.page.url).toContain("?q=blue");
  await expect((await user.card()).getByRole("log")).toContainText("Please");
  await opened.page.addStyleTag({ content: "h1 { margin-left: 16px }" });
  expect(await opened.agent.reply(id)).toMatch(/^matched/);
});

test("an unsent edit outlasts a visit to another site", async ({ user, scene }) => {
  const { project } = await scene(page("<h1>Title</h1>"));
  await user.pick("h1");
  await user.drag("h1", 16, 0);
  const { tab } = await user.tabState();
  await user.open(`http://login.example.com:${project.port}/`);
  await expect.poll(async () => (await user.stored("session", `tab:${tab.id}`)).tab.url).toBe("");
  await user.open(project.url);
  await left(user).toBe(16);
});

test("a missed edit does not come back as a preview when the history is cleared", async ({ user, scene }) => {
  const opened = await scene(page("<h1>Title</h1>"));
  const id = await ask(user, opened, "h1", [40, 0]);
  await opened.page.addStyleTag({ content: "h1 { margin-left: 20px }" });
  expect(await opened.agent.reply(id)).toMatch(/^differs/);
  await expect.poll(() => user.drawn(".target")).toHaveLength(1);
  await (await user.card()).evaluate(() => chrome.runtime.sendMessage({ method: "clearHistory" }));
  await expect.poll(() => user.drawn(".target")).toEqual([]);
  await left(user).toBe(20);
});

test("a draft that two tabs show makes a note of each one's words", async ({ user, scene }) => {
  const { agent, project, page: first } = await scene(page("<h1>Title</h1>"));
  await user.pick("h1");
  await (await user.field()).fill("Bigger");
  const { thread } = (await user.tabState()).selection;
  await expect.poll(() => user.stored("local", `draft:${thread}`)).toMatchObject({ text: "Bigger" });
  user.page = await user.context.newPage();
  await user.open(project.url);
  await user.pick("h1");
  await user.write(" and red");
  expect((await agent.note()).text).toContain('wrote: "Bigger and red"');

  user.page = first;
  await first.bringToFront();
  const card = await user.card();
  await expect(card.locator(".state")).toHaveText("In work");
  await card.getByRole("textbox", { name: "Note" }).fill("Bolder");
  await user.press(card.getByRole("button", { name: "Send", exact: true }));
  expect((await agent.note()).text).toContain('wrote: "Bolder"');
});
