export default defineNuxtConfig({
  compatibilityDate: "2025-07-15",
  css: ["~/app.css"],
  devtools: { enabled: true },
  telemetry: false,
});
