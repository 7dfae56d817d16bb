import { defineConfig } from "wxt";
import { sourceDigest, writeFirefoxManifest } from "./manifests";
import { LOCAL_SITES } from "./protocol/sites";

const VERSION = process.env.VERSION ?? "0.1.0";
const BUILD = `${VERSION} (${sourceDigest()})`;

export default defineConfig({
  imports: false,
  outDir: "../bridge/setup/built",
  manifest: {
    name: "Layout Delta",
    description: "Alt+click an element, drag it, type a note. Your coding agent gets the measured move.",
    version: VERSION,
    version_name: BUILD,
    minimum_chrome_version: "133",
    // Fixes the extension's id, which the native host's manifest names.
    key: "MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8AMIIBCgKCAQEAwAmUGcLH3xnsgtXtsB2Wph3DPcIy/Hhnh8YyHMqeWeLHLMCHPJU6qh5RigSInQGYk3xs5PdfyWgCL3BauarGGKx3NcufrOvxrORvFzYVrLvqAgT8v2tsOovcDH+eLnkuN2wI8WFW6S6kweVedrixVA6jnGe+zwZODpl5nrbzCIBtcWuzdYABGcVMSkmZB57lOC/Pn6GQ97ZMdVk7P++byX2xFrgbo9Z0jP/LEcni5iY96nmxQ5Kimq71uOfQuoi67qFrRH5NFA7HPdBvSBYSQj2oYv8ZyPgJYHNXICugLWf433hCF+b+vAi1U6QtQ4+9q09zAE+4DPumv/hU0o/zUQIDAQAB",
    permissions: [
      "alarms",
      "clipboardWrite",
      "contextMenus",
      "debugger",
      "nativeMessaging",
      "scripting",
      "storage",
      "unlimitedStorage",
      "webNavigation",
    ],
    // A note's picture needs this. The worker holds the rule on which sites are enabled.
    host_permissions: ["<all_urls>"],
    content_scripts: [
      {
        js: ["gate.js"],
        matches: LOCAL_SITES,
        run_at: "document_start",
        all_frames: true,
        match_origin_as_fallback: true,
      },
    ],
    action: { default_title: "Layout Delta" },
    web_accessible_resources: [{ resources: ["card.html"], matches: ["<all_urls>"] }],
  },
  hooks: { "build:done": (wxt) => writeFirefoxManifest(wxt.config.outDir) },
  vite: () => ({
    define: { BUILD: JSON.stringify(BUILD) },
    build: { modulePreload: false },
    esbuild: { jsx: "automatic", jsxImportSource: "preact" },
  }),
});
