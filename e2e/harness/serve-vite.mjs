// Runs Vite's dev server with its React plugin in the working folder.
import { createServer as createSocket } from "node:net";
import react from "@vitejs/plugin-react";
import { createServer } from "vite";

// Vite takes port 0 to mean its default.
const probe = createSocket();
await new Promise((ready) => probe.listen(Number(process.argv[2]), "127.0.0.1", ready));
const { port } = probe.address();
await new Promise((closed) => probe.close(closed));

const server = await createServer({
  configFile: false,
  plugins: [react()],
  cacheDir: "node_modules/.vite",
  logLevel: "silent",
  server: { port, host: "127.0.0.1" },
});
await server.listen();
console.log(String(server.httpServer.address().port));
process.stdin.resume().on("end", () => process.exit());
