/** An inbox with more notes than the extension keeps or shows at once. */
import { Agent, expect, Project, test } from "../../harness";
import { DESK, Writer } from "../../harness/writer";

test("with hundreds of notes, a reconnect misses no open one, and one more is no work for the rest", async ({
  home,
}) => {
  const project = await new Project(home, DESK).serve("static");
  const writer = await Writer.start(home, [project]);
  const { user, panel } = writer;
  const worker = await user.worker();
  const badge = () => expect.poll(() => worker.evaluate(() => chrome.action.getBadgeText({})));
  await user.pick("p");
  await user.write("The oldest");
  await user.pick(".title");
  await Promise.all(Array.from({ length: 205 }, (_, n) => writer.write(project, `note-${n}`)));
  await expect.poll(() => writer.outbox(), { timeout: 60_000 }).toEqual([]);

  await home.run(["stop"]);
  await expect.poll(() => user.stored("session", "link")).toMatchObject({ up: false });
  await Agent.start(home, { cwd: project.dir }).then((agent) => agent.call("status"));
  await expect.poll(() => user.stored("session", "link")).toEqual({ up: true });
  await badge().toBe("206");
  await expect.poll(() => user.drawn(".note.queued")).toHaveLength(2);
  await expect(panel.getByRole("region", { name: "Agents" })).toContainText("Agent (app)");

  // Each note that the panel draws has its time written out.
  await panel.evaluate(() => {
    const format = Date.prototype.toLocaleString;
    window.drawn = new Set();
    Date.prototype.toLocaleString = function (...how) {
      drawn.add(this.getTime());
      return format.apply(this, how);
    };
  });
  await worker.evaluate(() => {
    const { sendMessage } = chrome.tabs;
    globalThis.marked = new Set();
    chrome.tabs.sendMessage = (tab, message, options) => {
      for (const { thread } of message.params?.marks ?? []) marked.add(thread);
      return sendMessage(tab, message, options);
    };
  });
  await writer.write(project, "one-more");
  await badge().toBe("207");
  await expect(panel.getByRole("article").first()).toContainText(/one-more\s*Queued/);
  expect(await worker.evaluate(() => [...marked])).toEqual(["one-more"]);
  expect(await panel.evaluate(() => drawn.size)).toBe(1);
});
