import tailwind from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";

export default {
  cacheDir: ".cache",
  plugins: [react(), tailwind()],
  css: { devSourcemap: process.env.MAPS === "on" },
};
