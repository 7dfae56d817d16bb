import { expect } from "@playwright/test";
import type { User } from "./user";

/**
 * Waits for check to pass after the extension has reloaded. About one reload in twenty, Chromium starts
 * a worker that cannot call it. The browser would end that one as idle, but never while it is debugged.
 */
export async function afterReload(user: User, check: () => Promise<unknown>) {
  const checkOrRestart = async () => {
    try {
      await expect(check).toPass({ timeout: 4000, intervals: [100] });
    } catch (error) {
      const worker = await user.worker();
      await worker
        .evaluate(() => chrome.storage.session.get("link"))
        .catch(async () => {
          await user.killWorker();
          const devtools = await user.context.newCDPSession(user.page);
          await devtools.send("ServiceWorker.enable");
          await devtools.send("ServiceWorker.startWorker", { scopeURL: new URL("/", worker.url()).href });
        });
      throw error;
    }
  };
  await expect(checkOrRestart).toPass({ timeout: 40_000 });
}
