declare const browser: { sidebarAction: { open(): Promise<void> } };

/** Opens the side panel, which a browser does only just after a click. Firefox calls it a sidebar. */
export function openPanel(where: chrome.sidePanel.OpenOptions): Promise<void> {
  if (chrome.sidePanel) return chrome.sidePanel.open(where);
  // Its sidebar takes no click that came by message, and a tab shows the same page.
  return browser.sidebarAction.open().catch(() => void chrome.tabs.create({ url: "/sidepanel.html" }));
}
