import { expect } from "@playwright/test";
import type { User } from "./user";

/**
 * Waits for check to pass after the extension has reloaded. Now and then, more often under load, a debugged
 * Chromium starts a worker that cannot call it. Only then is the extension reloaded again, as by hand.
 */
export async function afterReload(user: User, check: () => Promise<unknown>) {
  const checkOrReload = async () => {
    try {
      await expect(check).toPass({ timeout: 4000, intervals: [100] });
    } catch (error) {
      const worker = await user.worker();
      await worker
        .evaluate(() => chrome.storage.session.get("link"))
        .catch(async () => {
          const manager = await user.context.newPage();
          await manager.goto("chrome://extensions");
          await manager.evaluate((id) => chrome.developerPrivate.reload(id), new URL(worker.url()).host);
          await manager.close();
        });
      throw error;
    }
  };
  await expect(checkOrReload).toPass({ timeout: 40_000 });
}
