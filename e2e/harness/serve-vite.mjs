// Runs Vite's dev server with its React plugin in the working folder.
import react from "@vitejs/plugin-react";
import { createServer } from "vite";

const server = await createServer({
  configFile: false,
  plugins: [react()],
  cacheDir: "node_modules/.vite",
  logLevel: "silent",
  server: {
    port: Number(process.argv[2]),
    strictPort: true,
    host: "127.0.0.1",
    // Otherwise the watcher drops a change that comes within 50 ms of the one before.
    watch: { awaitWriteFinish: { stabilityThreshold: 10, pollInterval: 5 } },
  },
});
await server.listen();
console.log(String(server.httpServer.address().port));
process.stdin.resume().on("end", () => process.exit());
