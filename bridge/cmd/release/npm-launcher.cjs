#!/usr/bin/env node
// Runs the binary from the package that npm chose for this system.
const { spawn } = require("node:child_process");

const platform = `layout-delta-${process.platform}-${process.arch}`;
let binary;
try {
  binary = require.resolve(`${platform}/layout-delta${process.platform === "win32" ? ".exe" : ""}`);
} catch {
  console.error(`layout-delta: the package ${platform} is missing; install again, with optional dependencies`);
  process.exit(1);
}
const child = spawn(binary, process.argv.slice(2), { stdio: "inherit" });
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => child.kill(signal));
child.on("exit", (code) => process.exit(code ?? 1));
