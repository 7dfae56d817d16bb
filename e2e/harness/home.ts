/** One installation of the product: an LD_HOME of its own, and the real binary run against it. */
import { execFile } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const BINARY = fileURLToPath(new URL("../../bin/layout-delta", import.meta.url));

/** A process's helpers may write for a moment after it has ended. Unlike rmSync, rm then lists the folder again. */
export const removeFolder = (dir: string) => rm(dir, { recursive: true, force: true, maxRetries: 10 });

interface Ran {
  code: number;
  stdout: string;
  stderr: string;
}

export class Home {
  readonly dir = mkdtempSync(join(tmpdir(), "ld-"));
  /** Only what an MCP client would pass on, so nothing of this machine's settings gets in. */
  readonly env: Record<string, string> = {
    PATH: process.env.PATH ?? "",
    HOME: this.dir,
    LD_HOME: join(this.dir, "state"),
  };
  binary = BINARY;
  private readonly cleanups: (() => unknown)[] = [];

  /** Runs when the test ends, last in first out. */
  defer(cleanup: () => unknown) {
    this.cleanups.push(cleanup);
  }

  run(args: string[], { cwd = this.dir, env = {} } = {}): Promise<Ran> {
    return new Promise((resolve) => {
      execFile(this.binary, args, { cwd, env: { ...this.env, ...env } }, (error, stdout, stderr) =>
        resolve({ code: Number(error?.code ?? 0), stdout, stderr }),
      );
    });
  }

  /** The hub's status; null while none runs. */
  async status() {
    const { code, stdout } = await this.run(["status", "--json"]);
    return code === 0 ? JSON.parse(stdout) : null;
  }

  async killHub() {
    const { pid } = await this.status();
    process.kill(pid, "SIGKILL");
    return pid;
  }

  async close() {
    for (const cleanup of this.cleanups.reverse()) await cleanup();
    await this.run(["stop"]);
    await removeFolder(this.dir);
  }
}
