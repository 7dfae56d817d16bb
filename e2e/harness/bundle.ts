import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import react from "@vitejs/plugin-react";
import { build } from "vite";
import type { Home } from "./home";
import { type Files, html, Project } from "./project";

/** Builds a page from a module that may import any of the libraries installed here. */
export async function bundled(home: Home, body: string, module: string, css = ""): Promise<Files> {
  const { dir } = new Project(home, {
    "index.html": html(`${body}<script type="module" src="/main.jsx"></script>`, css),
    "main.jsx": module,
  });
  await build({
    root: dir,
    configFile: false,
    logLevel: "silent",
    plugins: [react()],
    build: { minify: false, assetsDir: "" },
  });
  return Object.fromEntries(
    readdirSync(join(dir, "dist")).map((name) => [name, readFileSync(join(dir, "dist", name))]),
  );
}
