/** Follows the README from each kind of release, outside the checkout, as a new user who is not root. */
import { execFile } from "node:child_process";
import { chmodSync, chownSync, cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { Agent, expect, type Home, test, User } from "../../harness";
import { CHROMIUM } from "../../harness/chromium";

const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
const NOBODY = 65534;
const ARCH = process.arch === "x64" ? "amd64" : process.arch;
const exec = promisify(execFile);

test.describe.configure({ mode: "default" });
test.beforeAll(async () => {
  test.setTimeout(600_000);
  rmSync(join(ROOT, "dist"), { recursive: true, force: true });
  await exec("make", ["dist", `TARGETS=linux/${ARCH}`], { cwd: ROOT, maxBuffer: 1 << 26 });
});

/** Hands the home to another user if the tests run as root, and returns how to run a command as its owner. */
function moveIn(home: Home) {
  cpSync(join(ROOT, "dist"), join(home.dir, "dist"), { recursive: true });
  delete home.env.LD_HOME;
  const owner = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  if (owner) chownSync(home.dir, NOBODY, NOBODY);
  // Only how this machine reaches its registries is passed on.
  const reach = Object.entries(process.env).filter(([name]) =>
    /proxy|cert|^GO(FLAGS|NOSUM|SUMDB|TOOLCHAIN)/i.test(name),
  );
  const env = { ...Object.fromEntries(reach), ...home.env };
  return async (command: string) =>
    (await exec("sh", ["-ec", command], { ...owner, cwd: home.dir, env, maxBuffer: 1 << 26 })).stdout;
}

function asOwner(home: Home, name: string, program: string) {
  const script = join(home.dir, name);
  const uid = process.getuid() === 0 ? NOBODY : undefined;
  writeFileSync(
    script,
    `#!/bin/sh\nexec ${uid ? `setpriv --reuid=${uid} --regid=${uid} --clear-groups` : ""} '${program}' "$@"\n`,
  );
  chmodSync(script, 0o755);
  return script;
}

/** With the browser started once, `setup` registers it, and the server that it gives a client gets a note. */
async function doTheLoop(
  home: Home,
  shell: (command: string) => Promise<string>,
  layoutDelta: string,
  afterSetup = "true",
) {
  await shell("mkdir -p .config/chromium/Default .cursor");
  const extension = /pick\n +(.+)/.exec(await shell(`${layoutDelta} setup --client cursor; ${afterSetup}`))[1];
  const { command, args } = JSON.parse(readFileSync(join(home.dir, ".cursor/mcp.json"), "utf8")).mcpServers[
    "layout-delta"
  ];
  home.binary = asOwner(home, "server", command);
  const browser = asOwner(home, "browser", CHROMIUM);
  const user = await User.launch(home, join(home.dir, ".config/chromium"), extension, {
    context: { executablePath: browser },
  });
  await expect.poll(() => user.stored("session", "link")).toEqual({ up: true });

  const agent = await Agent.start(home, { args });
  const opening = user.context.waitForEvent("page", (page) => page.url().startsWith("http"));
  await agent.call("open_window");
  user.page = await opening;
  const card = await user.pick(".badge");
  await user.drag(".badge", 16, 0);
  await user.write("A little to the right");
  const { id, text } = await agent.note();
  expect(text).toContain("moved +16,0");
  await agent.reply(id, "On it.", "working");
  await expect(card.getByRole("log")).toContainText("On it.");
}

test("from the Linux archive", async ({ home }) => {
  const shell = moveIn(home);
  await shell(
    `cd dist; sha256sum -c SHA256SUMS; cd ..; mkdir tool; tar -xzf dist/layout-delta_*_linux_${ARCH}.tar.gz -C tool`,
  );
  expect(readFileSync(join(home.dir, "tool/THIRD-PARTY-LICENSES"), "utf8")).toMatch(
    /= go\.etcd\.io\/bbolt[\s\S]*= preact\n/,
  );
  await doTheLoop(home, shell, "tool/layout-delta");
});

test("from the npm tarballs, whose cache is then cleared", async ({ home }) => {
  const shell = moveIn(home);
  await shell("mkdir npx; cd npx; npm install --offline ../dist/*.tgz");
  await doTheLoop(home, shell, "npx/node_modules/.bin/layout-delta", "rm -r npx");
});

test("from git clone and make install", async ({ home }) => {
  const shell = moveIn(home);
  await exec("git", ["bundle", "create", join(home.dir, "repository"), "HEAD"], { cwd: ROOT });
  await shell(
    "git clone -q repository layout-delta; cd layout-delta; make install; cd ..; chmod -R u+w go; rm -rf layout-delta go",
  );
  await doTheLoop(home, shell, ".local/bin/layout-delta");
});
