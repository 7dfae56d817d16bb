/** The fixtures that every end-to-end test starts from. Each test has an installation of its own. */
import { test as base } from "@playwright/test";
import { Agent } from "./agent";
import { Home } from "./home";
import { type Files, html, Project, type ServerKind } from "./project";
import { quietBrowser } from "./stage";
import { User } from "./user";

export { expect } from "@playwright/test";
export { html, livePage, reactApp } from "./project";
export { Agent, Home, Project, User };

export interface Scene {
  project: Project;
  agent: Agent;
  page: User["page"];
}

export const test = base.extend<{
  home: Home;
  user: User;
  /** Serves a project, starts an agent in it and opens it in the user's tab. A string is a page's body. */
  scene(files: Files | string, server?: ServerKind): Promise<Scene>;
}>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  home: async ({}, use) => {
    const home = new Home();
    await use(home);
    await home.close();
  },
  user: async ({ home }, use) => use(await User.start(home)),
  scene: async ({ home, user }, use) =>
    use(async (files, server = "static") => {
      const project = new Project(home, typeof files === "string" ? { "index.html": html(files) } : files);
      const starting = Agent.start(home, { cwd: project.dir, env: quietBrowser(home) });
      const [agent] = await Promise.all([starting, project.serve(server)]);
      return { project, agent, page: await user.open(project.url) };
    }),
});
