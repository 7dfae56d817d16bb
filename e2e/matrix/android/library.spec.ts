import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "../../harness";

const BUILT = fileURLToPath(
  new URL("../../../android/agent/target/maven/dev/layoutdelta/agent/0.1.0", import.meta.url),
);

test("the AAR has the provider that its manifest names, and brings no Compose of its own", ({ home }) => {
  const jar = (...args: string[]) => execFileSync("jar", args, { cwd: home.dir, encoding: "utf8" });
  jar("xf", join(BUILT, "agent-0.1.0.aar"));
  const [, provider] = /android:name="(.+)"/.exec(readFileSync(join(home.dir, "AndroidManifest.xml"), "utf8"));
  const classes = jar("tf", "classes.jar").match(/^.*[^/\n]$/gm);
  expect(classes).toContain(`${provider.replaceAll(".", "/")}.class`);
  expect(classes.filter((name) => !name.startsWith("dev/layoutdelta/agent/") || name.includes("Scene"))).toEqual([]);
  const pom = readFileSync(join(BUILT, "agent-0.1.0.pom"), "utf8");
  expect(pom).toMatch(/<version>0.1.0<\/version>\s*<packaging>aar</);
  expect(pom.match(/(?<=<artifactId>)[\w-]+/g)).toEqual(["agent", "kotlin-stdlib"]);
});
