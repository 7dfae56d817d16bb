import { defineConfig } from "@playwright/test";
import base from "../../playwright.config";

// A dev server's first build can take a minute on a busy machine.
export default defineConfig({
  ...base,
  testDir: ".",
  testMatch: "*.spec.ts",
  testIgnore: "**/testdata/**",
  outputDir: "../../test-results/sources",
  timeout: 300_000,
  expect: { timeout: 90_000 },
});
