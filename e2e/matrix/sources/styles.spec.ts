import { Agent, expect, test } from "../../harness";
import { described, lineIn, rows } from "../../harness/sources";
import { startApp } from "./app";

for (const maps of ["on", "off"]) {
  test(`Sass, CSS modules, Tailwind and styled-components, with source maps ${maps}`, async ({ home, user }) => {
    const { dir, url } = await startApp(home, { packages: "styles", env: { MAPS: maps } });
    const agent = await Agent.start(home, { cwd: dir });
    const page = await user.open(url);
    await expect(page.getByText("Mixin")).toBeVisible();
    const rules = async (text: string) => rows(await described(user, agent, page.getByText(text)), "rule");

    expect(await rules("Nested")).toEqual([`"margin-left: 12px" from ".plan__name" "${lineIn(dir, "$gap * 2")}"`]);
    expect(await rules("Module")).toEqual([`"margin-left: 5px" from ".priceTag" "src/plan.module.css:7"`]);
    expect(await rules("Own")).toEqual([`"margin-left: 3px" from ".own" "${lineIn(dir, "margin-left: 3px")}"`]);
    // Only a map leads into a mixin. Without one, the line is that of the rule which includes it.
    const mixin = lineIn(dir, maps === "on" ? "margin-left: $by" : "&__badge");
    expect(await rules("Mixin")).toEqual([`"margin-left: 7px" from ".plan__badge" "${mixin}"`]);
    expect(await rules("Utility")).toEqual([
      expect.stringMatching(/^"padding-left: .*" from tailwind class "md:pl-2" in "@media .*48rem\)" \(active\)$/),
      expect.stringMatching(/^"width: .*; margin-left: .*" from tailwind class "w-1\/2 ml-4"$/),
    ]);
    const title = await described(user, agent, "h1");
    expect(rows(title, "source")[0]).toContain(`"${lineIn(dir, "<Title>")}" exact, made by <Title>`);
    expect(rows(title, "rule")).toEqual([
      expect.stringMatching(/^"margin-left: 9px" from ".+" of "styled-components"$/),
    ]);
  });
}
