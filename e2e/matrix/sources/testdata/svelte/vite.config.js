import { svelte } from "@sveltejs/vite-plugin-svelte";

export default { cacheDir: ".cache", plugins: [svelte()] };
