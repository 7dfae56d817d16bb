import preact from "@preact/preset-vite";

export default { cacheDir: ".cache", plugins: [preact()] };
