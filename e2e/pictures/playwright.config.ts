import { defineConfig } from "@playwright/test";

export default defineConfig({ workers: 1, timeout: 120_000, expect: { timeout: 15_000 }, testMatch: "*.pictures.ts" });
