export default { vite: { cacheDir: ".cache" } };
