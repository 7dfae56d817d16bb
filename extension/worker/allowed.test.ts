import { expect, test } from "vitest";
import { isAllowed, sift } from "./allowed";

const SITE = "http://localhost:5173";

test.each([
  ["Runtime.evaluate", { expression: "1" }],
  ["Network.getCookies", {}],
  ["Storage.getCookies", {}],
  ["DOMStorage.getDOMStorageItems", {}],
  ["Page.addScriptToEvaluateOnNewDocument", { source: "1" }],
  ["Page.reload", { scriptToEvaluateOnLoad: "1" }],
  ["Page.navigate", { url: "javascript:1" }],
  ["Page.navigate", { url: "http://localhost:5174/" }],
  ["Page.navigate", { url: SITE, frameId: "child" }],
  ["Input.dispatchKeyEvent", { windowsVirtualKeyCode: 86, modifiers: 4 }],
  ["Input.dispatchKeyEvent", { windowsVirtualKeyCode: 45, modifiers: 8 }],
  ["Input.dispatchKeyEvent", { commands: ["paste"] }],
  ["Input.dispatchMouseEvent", { button: "middle" }],
  ["Tracing.start", { traceConfig: { includedCategories: ["netlog", "disabled-by-default-v8.cpu_profiler"] } }],
  ["constructor", {}],
])("%s %j is refused", (method, params) => expect(isAllowed(method, params, SITE)).toBe(false));

test("a page of the same site, and a plain v, are allowed", () => {
  expect(isAllowed("Page.navigate", { url: `${SITE}/about` }, SITE)).toBe(true);
  expect(isAllowed("Input.dispatchKeyEvent", { windowsVirtualKeyCode: 86, modifiers: 0 }, SITE)).toBe(true);
});

test("events carry no headers, and nothing from a frame on a site that is off", () => {
  const sieve = {
    topFrame: "top",
    contexts: new Set(),
    requests: new Set(),
    isEnabled: (url) => !!url?.startsWith(SITE),
  };
  const hear = (method, params) => sift(method, params, sieve);
  for (const [id, origin] of [SITE, "https://off.example"].entries()) {
    const request = { requestId: `r${id}`, type: "Fetch", timestamp: 1, wallTime: 2 };
    expect(hear("Network.requestWillBeSent", { ...request, documentURL: origin, request: { headers: {} } })).toEqual(
      request,
    );
    hear("Runtime.executionContextCreated", { context: { id, origin, auxData: { isDefault: true } } });
    const heard = [
      hear("Log.entryAdded", { entry: { url: "https://api.example/", networkRequestId: `r${id}` } }),
      hear("Runtime.consoleAPICalled", { type: "error", executionContextId: id }),
      hear("Runtime.exceptionThrown", { exceptionDetails: { executionContextId: id } }),
      hear("Page.frameNavigated", { frame: { id: id === 0 ? "top" : "child", url: origin } }),
      hear("Page.javascriptDialogOpening", { url: origin, message: "Hello" }).message,
    ];
    expect(heard.map(Boolean)).toEqual(heard.map(() => origin === SITE));
  }
  expect(hear("Network.responseReceivedExtraInfo", { headers: {} })).toBeUndefined();
});
