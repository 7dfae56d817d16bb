import { Agent, expect, Project, test } from "../../harness";
import { quietBrowser } from "../../harness/stage";
import { anomaliesIn, slowServer, tellPainted, withoutJank } from "../../harness/timeline";
import { jank, state } from "./faults/answering";
import { stacking } from "./faults/covering";
import { filesOf } from "./faults/fault";
import { instability, mismatch, scrolling } from "./faults/moving";
import { geometry, visibility } from "./faults/seeing";

const CORPUS = {
  visibility_anomaly: visibility,
  geometry_anomaly: geometry,
  stacking_anomaly: stacking,
  animation_mismatch: mismatch,
  layout_instability: instability,
  main_thread_jank: jank,
  scroll_linked_issue: scrolling,
  state_render_mismatch: state,
};

for (const [kind, faults] of Object.entries(CORPUS)) {
  test(`each ${kind} is found with its cause, and its mended twin is left alone`, async ({ home }) => {
    const slow = await slowServer(home, 700);
    const twins = faults.flatMap((fault, at) =>
      [true, false].map((bad) => ({ fault, bad, name: `${bad ? "bad" : "mended"}-${at}`, page: fault.page(bad) })),
    );
    const files = twins.flatMap(({ name, page }) => {
      // A shift takes a page that has been drawn.
      const head = kind === "layout_instability" ? tellPainted("SLOW") : "";
      return Object.entries(filesOf(name, page, head)).map(([path, text]) => [
        path,
        text.replaceAll("SLOW", `${slow}/${name}`),
      ]);
    });
    const project = new Project(home, Object.fromEntries(files));
    const agent = await Agent.start(home, { cwd: project.dir, env: quietBrowser(home) });
    for (const server of ["static", "vite"] as const) {
      await project.serve(server);
      for (const { fault, bad, name, page } of twins) {
        if ((page.body === undefined) !== (server === "vite")) continue;
        const url = `${project.url}${name}.html`;
        let text = await agent.call("page_open", { url });
        // A dev server's first page comes only once it has bundled the framework.
        if (text.includes("still loading")) text = await agent.call("page_open", { url });
        for (const [tool, args] of fault.steps ?? [["page_action", { action: "click", selector: "#go" }]]) {
          text += `\n${await agent.call(tool, args)}`;
        }
        // On a busy machine a call's time may run out first.
        for (let last = text; last.includes("Still changing"); text += `\n${last}`) {
          last = await agent.call("page_action", { action: "wait", ms: 0 });
        }
        if (fault.steps?.[0]?.[0] === "focus_set") await agent.call("focus_clear");
        const found = anomaliesIn(text);
        const named = found.filter((line) => line.startsWith(kind) && fault.says.test(line));
        const message = `${fault.name} (${name})\n${text}`;
        expect.soft(named.length, message).toBe(bad ? 1 : 0);
        expect.soft(withoutJank(found.filter((line) => !named.includes(line))), message).toEqual([]);
      }
      await project.stop();
    }
  });
}
