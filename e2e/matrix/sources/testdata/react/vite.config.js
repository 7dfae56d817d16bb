import react from "@vitejs/plugin-react";

export default { cacheDir: ".cache", plugins: [react()] };
