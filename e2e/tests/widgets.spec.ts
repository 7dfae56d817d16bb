/** Component libraries hide their real fields, and cover the page in ways of their own. */
import { expect, test } from "../harness";
import { bundled } from "../harness/bundle";
import { refOf, Stage } from "../harness/stage";

const APP = `import { createRoot } from "react-dom/client";
import Checkbox from "@mui/material/Checkbox";
import FormControlLabel from "@mui/material/FormControlLabel";
import MenuItem from "@mui/material/MenuItem";
import Select from "@mui/material/Select";
import Slider from "@mui/material/Slider";
import { Dialog } from "radix-ui";
import "@shoelace-style/shoelace/dist/components/input/input.js";
import "@shoelace-style/shoelace/dist/components/checkbox/checkbox.js";
import "@shoelace-style/shoelace/dist/themes/light.css";
createRoot(document.getElementById("root")).render(<main style={{ padding: 20 }}>
  <FormControlLabel control={<Checkbox />} label="Agree" />
  <Select defaultValue="a" inputProps={{ "aria-label": "Fruit" }}><MenuItem value="a">Apple</MenuItem><MenuItem value="b">Banana</MenuItem></Select>
  <Slider aria-label="Volume" defaultValue={30} sx={{ width: 200 }} />
  <Dialog.Root><Dialog.Trigger>Edit</Dialog.Trigger><Dialog.Portal>
    <Dialog.Overlay style={{ position: "fixed", inset: 0, background: "#0008" }} />
    <Dialog.Content aria-describedby={undefined} style={{ position: "fixed", top: 100, left: 500, background: "#fff" }}>
      <Dialog.Title>Profile</Dialog.Title><Dialog.Close>Done</Dialog.Close>
    </Dialog.Content>
  </Dialog.Portal></Dialog.Root>
  <sl-input label="City"></sl-input><sl-checkbox>Remember</sl-checkbox>
</main>);`;

test("MUI, Radix and Shoelace controls are found by name and driven", async ({ home }) => {
  const s = await Stage.start(home, "isolated", await bundled(home, '<div id="root"></div>', APP));
  const act = async (action: string, name: string, more = {}) =>
    s.act(action, refOf(await s.call("element_search", { query: name }), `"${name}"`), more);
  await s.act("wait", undefined, { text: "City" });
  await act("click", "Agree");
  await act("drag", "Volume", { dx: 40 });
  await act("type", "City", { text: "Oslo" });
  await act("click", "Remember");
  await act("click", "Fruit");
  await expect.poll(() => s.call("page_map")).toMatch(/^A modal is open[\s\S]*"Banana"[\s\S]*"Agree"/);
  await act("click", "Banana");
  await expect.poll(() => s.call("page_map")).not.toContain("modal");
  await act("click", "Edit");
  expect(await s.call("page_map")).toMatch(/^A modal is open.*\n.*\n.*\ne\d+ dialog "Profile" modal/);
  await act("click", "Done");
  const map = await s.call("page_map");
  for (const line of [
    '"Agree" checked',
    '"Volume" = "50"',
    '"City" = "Oslo"',
    '"Remember" checked',
    '"Fruit" = "Banana"',
  ])
    expect(map).toMatch(new RegExp(`${line}[a-z ]* \\d+x\\d+ @ -?\\d+,\\d+$`, "m"));
});

test("the map keeps a sign that is written apart from its figure", async ({ scene }) => {
  const row = (gap: number, items: string) =>
    `<p style="display: flex; gap: ${gap}px">${items.replace(/\S+/g, "<span>$&</span>")}</p>`;
  const rows = [row(0, "− $4"), row(4, "2024 + 8 %"), row(0, "99 +"), row(8, "1 | 2 · 3"), row(90, "Cost - 6")];
  const { agent } = await scene(`<p>-<!---->5%</p><p><span>↑</span> 12%</p><p>-</p><p>7%</p>${rows.join("")}`);
  const lines = ['"-5%"', '"↑ 12%"', '"7%"', '"−$4"', '"2024", "+ 8 %"', '"99+"', '"1", "2", "3"', '"Cost", "6"'];
  await agent.poll("page_map").toContain(lines.join("\n"));
});
