import { expect, test } from "vitest";
import { editorLink } from "./editors";

test("a link keeps odd names and Windows folders whole", () => {
  const at = { file: "src/My #1?.tsx", line: 12 };
  expect(editorLink("vscode", "C:\\work\\shop", at)).toBe("vscode://file/C:/work/shop/src/My%20%231%3F.tsx:12");
  expect(editorLink("zed", "/work/shop", { file: "a.css" })).toBe("zed://file/work/shop/a.css:1");
  expect(editorLink("web-storm", "/work/a&b", at)).toBe(
    "jetbrains://web-storm/navigate/reference?project=a%26b&path=src%2FMy%20%231%3F.tsx%3A11%3A0",
  );
});
