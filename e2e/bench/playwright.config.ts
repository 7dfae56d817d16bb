import { defineConfig } from "@playwright/test";

// One at a time, so that no measurement shares the processor with another.
export default defineConfig({
  workers: 1,
  timeout: 900_000,
  expect: { timeout: 30_000 },
  reporter: "dot",
  testMatch: "*.bench.ts",
});
