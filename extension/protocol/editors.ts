/** The addresses at which editors open a line. */
import type { SourceLine } from "./wire.gen";

export const EDITORS = {
  vscode: "VS Code",
  cursor: "Cursor",
  zed: "Zed",
  "web-storm": "WebStorm",
  idea: "IntelliJ IDEA",
  "php-storm": "PhpStorm",
  pycharm: "PyCharm",
};

export type Editor = keyof typeof EDITORS;

export function editorLink(editor: Editor, project: string, { file, line = 1 }: SourceLine): string {
  const folders = project.split(/[/\\]/).filter(Boolean);
  if (editor === "vscode" || editor === "cursor" || editor === "zed") {
    const path = [...folders, ...file.split("/")].map((part) => encodeURIComponent(part).replace(/^(\w)%3A$/, "$1:"));
    return `${editor}://file/${path.join("/")}:${line}`;
  }
  // The Toolbox app takes these. It knows a project by its folder's name, and counts lines from 0.
  const [name, path] = [folders.at(-1) ?? "", `${file}:${line - 1}:0`].map(encodeURIComponent);
  return `jetbrains://${editor}/navigate/reference?project=${name}&path=${path}`;
}
