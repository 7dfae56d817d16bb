/** A user's checkout, served by a process of its own that runs in it, as a dev server does. */
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Home, removeFolder } from "./home";
import { reservePort } from "./port";
import { startProgram } from "./program";

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));

/** Under e2e, so that a project's imports find the packages installed there. */
const SCRATCH = here("../.scratch");

export type Files = Record<string, string | Buffer>;

export type ServerKind = "static" | "vite";

/** Serves a folder from a process that runs in it. */
export async function serveFolder(home: Home, cwd: string, kind: ServerKind = "static", wanted?: number) {
  const port = wanted ?? (await reservePort(home));
  const { stop } = await startProgram(home, process.execPath, [here(`serve-${kind}.mjs`), String(port)], {
    cwd,
    // Bundling a page for an earlier test leaves this process set to production.
    env: { ...process.env, NODE_ENV: "development" },
  });
  return { port, url: `http://localhost:${port}/`, stop };
}

export class Project {
  readonly dir: string;
  url = "";
  port = 0;
  /** Ends the server. */
  stop: () => Promise<unknown>;

  constructor(
    private readonly home: Home,
    files: Files,
    name = "app",
  ) {
    mkdirSync(SCRATCH, { recursive: true });
    const parent = realpathSync(mkdtempSync(join(SCRATCH, "p")));
    this.dir = join(parent, name);
    mkdirSync(join(this.dir, ".git"), { recursive: true });
    for (const [path, text] of Object.entries(files)) this.write(path, text);
    home.defer(() => removeFolder(parent));
  }

  write(path: string, text: string | Buffer) {
    mkdirSync(dirname(join(this.dir, path)), { recursive: true });
    writeFileSync(join(this.dir, path), text);
  }

  /** Edits a file as an agent would. */
  edit(path: string, from: string, to: string) {
    const text = readFileSync(join(this.dir, path), "utf8");
    if (!text.includes(from)) throw new Error(`${path} does not contain ${from}`);
    this.write(path, text.replace(from, to));
  }

  async serve(kind: ServerKind, port?: number) {
    return Object.assign(this, await serveFolder(this.home, this.dir, kind, port));
  }
}

/** A page with no margins and a font of known size, so that boxes are round numbers. */
export function html(body: string, css = "") {
  return `<!doctype html><meta charset="utf-8"><title>Test</title><link rel="icon" href="data:,">
<style>body { margin: 0; font: 16px/20px sans-serif } ${css}</style>
<body>${body}`;
}

/** A page whose script marks it as one that reloads itself, so that it keeps its state through a measurement. */
export function livePage(body: string, css = ""): Files {
  return { "index.html": html(`<script src="livereload.js"></script>${body}`, css), "livereload.js": "" };
}

/** A Vite and React app that knows nothing of Layout Delta. */
export function reactApp(app: string, css = ""): Files {
  return {
    "index.html": html('<div id="root"></div><script type="module" src="/src/main.jsx"></script>'),
    "src/main.jsx": `import { createRoot } from "react-dom/client";
import App from "./App.jsx";
import "./app.css";
createRoot(document.getElementById("root")).render(<App />);`,
    "src/App.jsx": app,
    "src/app.css": css,
  };
}
