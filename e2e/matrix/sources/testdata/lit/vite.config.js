export default { cacheDir: ".cache" };
