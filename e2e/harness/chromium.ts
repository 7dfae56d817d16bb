import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = [
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "microsoft-edge",
  "brave-browser",
];
const APPS = ["Chromium", "Google Chrome", "Microsoft Edge", "Brave Browser"];

export const CHROMIUM = [
  process.env.LD_BROWSER ?? "",
  ...NAMES.flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((dir) => join(dir, name))),
  ...APPS.map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`),
].find(existsSync);

if (!CHROMIUM) throw new Error("No browser was found. Run `make browser`, or set LD_BROWSER.");

/** The browser calls nobody by itself, and every name under example.com is this machine. */
export const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--host-resolver-rules=MAP *.example.com 127.0.0.1, MAP *.test 127.0.0.1, MAP *.localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
];
