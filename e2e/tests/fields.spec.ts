import { expect, html, test } from "../harness";
import { Stage } from "../harness/stage";

test("the key that follows a typed date is pressed", async ({ home }) => {
  const stage = await Stage.start(home, "isolated", {
    "index.html": html('<input type="date" onkeydown="log.append(event.key, ` on `, this.value)"><p id="log"></p>'),
  });
  await stage.act("type", "input", { text: "2030-01-31", key: "Enter" });
  expect(await stage.text("#log")).toBe("Enter on 2030-01-31");
});
