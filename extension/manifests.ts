/** What the build adds to the manifest: the digest of the source, and the form that Firefox wants. */
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

function sourcesIn(dir: string): string[] {
  return readdirSync(dir, { withFileTypes: true })
    .filter(({ name }) => name !== "node_modules" && !name.startsWith("."))
    .flatMap((entry) => (entry.isDirectory() ? sourcesIn(join(dir, entry.name)) : [join(dir, entry.name)]));
}

export function sourceDigest(): string {
  const hash = createHash("sha256");
  for (const path of sourcesIn(".").sort()) hash.update(readFileSync(path));
  return hash.digest("hex").slice(0, 8);
}

/** Firefox runs the same files under another manifest, which goes beside their folder. */
export function writeFirefoxManifest(outDir: string): void {
  const { key, minimum_chrome_version, side_panel, background, permissions, ...shared } = JSON.parse(
    readFileSync(join(outDir, "manifest.json"), "utf8"),
  );
  const manifest = {
    ...shared,
    permissions: permissions.filter((name: string) => name !== "debugger" && name !== "sidePanel"),
    background: { scripts: [background.service_worker] },
    sidebar_action: { default_panel: side_panel.default_path, default_title: shared.name, open_at_install: false },
    // The usual policy would turn a paired browser's ws: into wss:.
    content_security_policy: { extension_pages: "script-src 'self'" },
    browser_specific_settings: {
      gecko: {
        id: "layout-delta@layoutdelta.invalid",
        strict_min_version: "153.0",
        data_collection_permissions: { required: ["none"] },
      },
    },
  };
  writeFileSync(join(outDir, "../manifest-firefox.json"), JSON.stringify(manifest));
}
