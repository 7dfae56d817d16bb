/** Picking and typing in things that close when they lose the pointer or the focus. */
import { expect, html, type Scene, test, type User } from "../../harness";
import { bundled } from "../../harness/bundle";

/** Runs in the page. On a busy machine an animation holds still for some frames before it starts. */
async function arrived(element: Element) {
  for (let at = element; at; at = at.assignedSlot ?? at.parentElement ?? at.getRootNode().host)
    await Promise.allSettled(at.getAnimations().map(({ finished }) => finished));
}

/** Picks inside something that is open, drags it, clicks into the card, and sends a note. */
async function annotate(user: User, { agent, page }: Scene, text: string) {
  const target = page.getByText(text, { exact: true });
  await expect(target).toBeVisible();
  await target.evaluate(arrived);
  await (await target.elementHandle()).waitForElementState("stable");
  const card = await user.pick(target);
  await user.drag(target, 0, 8);
  await expect(card.getByRole("heading")).toContainText("moved");
  const field = await user.field();
  const { x, y } = await user.pointOf(field);
  await page.mouse.move(x, y, { steps: 5 });
  await user.press(field);
  await page.keyboard.type("a note");
  await page.keyboard.press("Enter");
  const note = await agent.note();
  expect(note.text).toMatch(new RegExp(`wrote: "a note"[\\s\\S]*element .*"${text}"[\\s\\S]*moved 0,\\+8`));
  await agent.reply(note.id, "Cannot.", "error");
  await expect(card.getByRole("log")).toContainText("Cannot.");
  await expect(card.getByRole("heading")).not.toContainText("moved");
  await expect(target).toBeVisible();
  await user.close();
  await expect.poll(() => card.evaluate(() => document.hasFocus())).toBe(false);
}

const REACT = 'import { createRoot } from "react-dom/client"; import { useState } from "react";';
const RENDER = 'createRoot(document.querySelector("#root")).render(<App />);';

test("Radix's dialog, menu, popover and hover card stay open", async ({ user, scene, home }) => {
  const app = `${REACT} import { Dialog, DropdownMenu as Menu, HoverCard, Popover } from "radix-ui";
    const App = () => <>
      <Dialog.Root><Dialog.Trigger>Dialog</Dialog.Trigger><Dialog.Portal><Dialog.Overlay className="veil" />
        <Dialog.Content className="box dialog"><Dialog.Title>In the dialog</Dialog.Title><input /></Dialog.Content></Dialog.Portal></Dialog.Root>
      <Menu.Root><Menu.Trigger>Menu</Menu.Trigger><Menu.Portal><Menu.Content className="box"><Menu.Item>In the menu</Menu.Item></Menu.Content></Menu.Portal></Menu.Root>
      <Popover.Root><Popover.Trigger>Popover</Popover.Trigger><Popover.Portal><Popover.Content className="box"><p>In the popover</p><input /></Popover.Content></Popover.Portal></Popover.Root>
      <HoverCard.Root openDelay={0} closeDelay={100}><HoverCard.Trigger href="#">Hover</HoverCard.Trigger><HoverCard.Portal><HoverCard.Content className="box"><p>In the hover card</p></HoverCard.Content></HoverCard.Portal></HoverCard.Root>
    </>; ${RENDER}`;
  const css =
    ".veil { position: fixed; inset: 0; background: #0006 } .box { padding: 20px; background: #eee } .dialog { position: fixed; top: 200px; left: 200px }";
  const opened = await scene(await bundled(home, '<div id="root"></div>', app, css));
  const { page } = opened;
  for (const name of ["Dialog", "Menu", "Popover"]) {
    await page.getByRole("button", { name }).click();
    await annotate(user, opened, `In the ${name.toLowerCase()}`);
    await page.keyboard.press("Escape");
    await expect(page.locator(".box")).toHaveCount(0);
  }
  await page.getByText("Hover").hover();
  await page.locator(".box").hover();
  await annotate(user, opened, "In the hover card");
  await expect(page.locator(".box")).toHaveCount(0);
});

test("MUI's dialog, menu and autocomplete stay open", async ({ user, scene, home }) => {
  const app = `${REACT} ${["Dialog", "Menu", "MenuItem", "Autocomplete", "TextField"].map((name) => `import ${name} from "@mui/material/${name}";`).join("")}
    function App() {
      const [open, setOpen] = useState(null);
      const opener = (name) => <button onClick={(event) => setOpen({ name, at: event.target })}>{name}</button>;
      return <>{opener("Dialog")}{opener("Menu")}
        <Autocomplete sx={{ width: 300 }} options={["In the list"]} renderInput={(props) => <TextField {...props} />} />
        <Dialog open={open?.name === "Dialog"} onClose={() => setOpen(null)}><p>In the dialog</p><input autoFocus /></Dialog>
        <Menu open={open?.name === "Menu"} anchorEl={open?.at} onClose={() => setOpen(null)}><MenuItem>In the menu</MenuItem></Menu></>;
    } ${RENDER}`;
  const opened = await scene(await bundled(home, '<div id="root"></div>', app));
  const { page } = opened;
  for (const name of ["Dialog", "Menu"]) {
    await page.getByRole("button", { name }).click();
    await annotate(user, opened, `In the ${name.toLowerCase()}`);
    await page.keyboard.press("Escape");
    await expect(page.getByText(`In the ${name.toLowerCase()}`)).toHaveCount(0);
  }
  await page.getByRole("combobox").click();
  await annotate(user, opened, "In the list");
});

test("Bootstrap's modal and dropdown, and Shoelace's dialog and dropdown, stay open", async ({ user, scene, home }) => {
  const body = `<button data-bs-toggle="modal" data-bs-target=".modal">Modal</button>
    <div class="modal" tabindex="-1"><div class="modal-dialog"><div class="modal-content p-4"><p class="w-100">In the modal</p><input></div></div></div>
    <span class="dropdown"><button data-bs-toggle="dropdown">Dropdown</button><ul class="dropdown-menu"><li><a class="dropdown-item" href="#">In the dropdown</a></ul></span>
    <button onclick="document.querySelector('sl-dialog').show()">Dialog</button><sl-dialog no-header><p>In the dialog</p><input></sl-dialog>
    <sl-dropdown><button slot="trigger">Menu</button><p style="background: #eee; padding: 20px">In the menu</p></sl-dropdown>`;
  const shoelace = ["themes/light.css", "components/dialog/dialog.js", "components/dropdown/dropdown.js"];
  const imports = [
    "bootstrap",
    "bootstrap/dist/css/bootstrap.css",
    ...shoelace.map((path) => `@shoelace-style/shoelace/dist/${path}`),
  ];
  const opened = await scene(await bundled(home, body, imports.map((name) => `import "${name}";`).join("")));
  for (const name of ["Modal", "Dropdown", "Dialog", "Menu"]) {
    await opened.page.getByRole("button", { name }).click();
    await annotate(user, opened, `In the ${name.toLowerCase()}`);
    await opened.page.keyboard.press("Escape");
    await expect(opened.page.getByText(`In the ${name.toLowerCase()}`)).toBeHidden();
  }
});

test("over a modal dialog the card works and moves nothing, and a popover stays open", async ({ user, scene }) => {
  const opened = await scene({
    "index.html": html(
      `<dialog><p>First</p><p>In the dialog</p><input></dialog><div id="host"></div>
      <button popovertarget="pop">Popover</button><div id="pop" popover><p>In the popover</p></div>
      <script>host.attachShadow({ mode: "open" }).innerHTML = "<dialog><p>In the shadow</p></dialog>"</script>`,
      "dialog > :not(:last-child) { margin-bottom: 16px } dialog > * + * { margin-top: 4px } dialog > * { display: block; margin: 0 } ::backdrop { background: #0006 }",
    ),
  });
  const { page } = opened;
  await page.evaluate(() => document.querySelector("dialog").showModal());
  const boxes = () =>
    page
      .locator("body > dialog, body > dialog > :is(p, input)")
      .evaluateAll((all) => all.map((one) => JSON.stringify(one.getBoundingClientRect())));
  const before = await boxes();
  await user.pick(page.getByText("First"));
  await user.field();
  expect(await boxes()).toEqual(before);
  await annotate(user, opened, "In the dialog");

  // Removing the dialog takes the card's frame with it, and the draft must come back.
  await user.pick(page.getByText("First"));
  await (await user.field()).fill("half a thought");
  await page.evaluate(() => document.querySelector("dialog").remove());
  await expect
    .poll(async () =>
      (await user.card())
        .getByRole("textbox")
        .inputValue({ timeout: 500 })
        .catch(() => ""),
    )
    .toBe("half a thought");

  await page.evaluate(() => host.shadowRoot.firstChild.showModal());
  await annotate(user, opened, "In the shadow");
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Popover" }).click();
  await annotate(user, opened, "In the popover");
});

test("a dialog with no place for the card sends the user to the side panel", async ({ user, scene }) => {
  const { agent, page } = await scene({
    "index.html": html(
      '<dialog><p>Fragile</p></dialog><script>document.querySelector("dialog").showModal()</script>',
      "dialog:has(:not(p)) { padding: 60px }",
    ),
  });
  const before = await page.locator("dialog").boundingBox();
  await user.altClick("p");
  await expect.poll(() => user.drawn(".hint")).toMatchObject([{ text: expect.stringContaining("side panel") }]);
  expect(await page.locator("dialog").boundingBox()).toEqual(before);
  const field = (await user.panel()).getByRole("textbox", { name: "Note" });
  await field.fill("From the panel");
  await field.press("Enter");
  expect((await agent.note()).text).toMatch(/From the panel[\s\S]*p "Fragile"/);
});

test("menus that close on blur or on leaving stay open, and one held by CSS keeps what was measured", async ({
  user,
  scene,
}) => {
  const opened = await scene({
    "index.html": html(
      `<nav><div><input id="search" onfocus="found.hidden = false" onblur="found.hidden = true"><p id="found" hidden>On blur</p></div>
      <div id="leave" onmouseenter="sub.hidden = false" onmouseleave="sub.hidden = true">Leave<p id="sub" hidden>On leave</p></div>
      <div id="within"><button>Within</button><p>On focus</p></div><div id="hover">Hover<p>On hover</p></div></nav>`,
      "nav { display: flex; gap: 80px } nav p { margin: 0; padding: 20px } #within:not(:focus-within) p, #hover:not(:hover) p { display: none }",
    ),
  });
  const { page, agent } = opened;
  await page.locator("#search").click();
  await annotate(user, opened, "On blur");
  await page.locator("#leave").hover();
  await annotate(user, opened, "On leave");
  await page.mouse.move(900, 600);
  await expect(page.locator("#sub")).toBeHidden();

  await page.getByRole("button", { name: "Within" }).click();
  await expect(page.locator("#found")).toBeHidden();
  await user.pick("#within p");
  await expect(page.getByRole("button", { name: "Within" })).toBeFocused();
  await expect(page.locator("#within p")).toBeVisible();

  await page.keyboard.press("Escape");
  await page.locator("#hover").hover();
  const { width } = await page.locator("#hover p").boundingBox();
  const card = await user.pick("#hover p");
  await page.mouse.move(5, 600);
  await expect(card.getByRole("heading")).toContainText("Not on the page now");
  await user.write("It has closed");
  expect((await agent.note()).text).toContain(`p "On hover" ${Math.round(width)}x60`);
});
