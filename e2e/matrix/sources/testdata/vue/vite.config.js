import vue from "@vitejs/plugin-vue";

export default { cacheDir: ".cache", plugins: [vue()] };
