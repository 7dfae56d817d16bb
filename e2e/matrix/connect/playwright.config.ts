import { defineConfig } from "@playwright/test";
import usual from "../../playwright.config";

// The releases are built while the other tests run.
export default defineConfig({ ...usual, testDir: ".", timeout: 600_000, expect: { timeout: 60_000 } });
