import { type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import type { Home } from "./home";

/** Starts a program that prints one line once it is ready, and runs until its standard input ends. */
export async function startProgram(home: Home, program: string, args: string[], options: SpawnOptions = {}) {
  const child = spawn(program, args, { ...options, stdio: ["pipe", "pipe", "inherit"] });
  const exited = once(child, "exit");
  const stop = () => {
    child.stdin.end();
    return exited;
  };
  home.defer(stop);
  const [line] = await Promise.race([
    once(child.stdout, "data"),
    exited.then(() => Promise.reject(new Error(`${program} ended`))),
  ]);
  return { line: String(line).trim(), stop };
}
