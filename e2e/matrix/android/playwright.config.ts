import { defineConfig } from "@playwright/test";
import usual from "../../playwright.config";

// Each test starts a JVM, some of them twice.
export default defineConfig(usual, { testDir: ".", workers: 1, timeout: 180_000, expect: { timeout: 45_000 } });
