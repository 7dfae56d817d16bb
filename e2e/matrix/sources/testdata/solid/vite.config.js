import solid from "vite-plugin-solid";

export default { cacheDir: ".cache", plugins: [solid()] };
