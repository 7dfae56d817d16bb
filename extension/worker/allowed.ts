/** All that may pass between the hub and a user's tab over the debugger: no cookies, no storage, no script. */
import { originOf } from "../protocol/sites";

export type Params = Record<string, unknown>;

const CONTROL_OR_META = 2 | 4;
const SHIFT = 8;
const MAX_REQUESTS = 2000;
const PROFILER = "disabled-by-default-v8.cpu_profiler";

/** Pasting would hand the user's clipboard to the page, and so to the agent. */
function pastes({ windowsVirtualKeyCode: key, modifiers, commands }: Params): boolean {
  const held = Number(modifiers);
  const commanded = Array.isArray(commands) && commands.some((name) => name !== "selectAll" && name !== "undo");
  return commanded || (key === 86 && (held & CONTROL_OR_META) !== 0) || (key === 45 && (held & SHIFT) !== 0);
}

const always = (): boolean => true;

const COMMANDS: Record<string, (params: Params, origin: string) => boolean> = {
  "Page.enable": always,
  "Runtime.enable": always,
  "Log.enable": always,
  "Network.enable": always,
  "Emulation.setFocusEmulationEnabled": always,
  "Emulation.setDeviceMetricsOverride": always,
  "Page.navigate": ({ url, frameId }, origin) => frameId === undefined && originOf(String(url)) === origin,
  "Page.reload": (params) => !("scriptToEvaluateOnLoad" in params),
  "Page.stopLoading": always,
  "Page.handleJavaScriptDialog": always,
  "Page.captureScreenshot": always,
  "Page.startScreencast": always,
  "Page.stopScreencast": always,
  // The middle button pastes too.
  "Input.dispatchMouseEvent": ({ button }) => button === undefined || button === "none" || button === "left",
  "Input.dispatchKeyEvent": (params) => !pastes(params),
  "Input.insertText": always,
  // Other categories tell of every frame's addresses and requests.
  "Tracing.start": ({ traceConfig, ...others }) => {
    const { includedCategories } = (traceConfig ?? {}) as Params;
    return Object.keys(others).length === 0 && String(includedCategories) === PROFILER;
  },
  "Tracing.end": always,
};

export function isAllowed(method: string, params: Params, origin: string): boolean {
  return Object.hasOwn(COMMANDS, method) && COMMANDS[method]?.(params, origin) === true;
}

/** What is known of a tab's frames, by which its events are sifted. */
export interface Sieve {
  topFrame: string;
  /** The execution contexts of the page's own scripts, on enabled sites. */
  contexts: Set<unknown>;
  /** The latest requests of documents on enabled sites, wherever they go. */
  requests: Set<unknown>;
  isEnabled(url: string | undefined): boolean;
}

interface Event {
  frameId?: string;
  frame?: { id: string };
  url?: string;
  context?: { id: number; origin: string; auxData?: { isDefault?: boolean } };
  executionContextId?: number;
  exceptionDetails?: { executionContextId?: number };
  entry?: { url?: string; networkRequestId?: string };
  documentURL?: string;
}

const TOP_FRAME_EVENTS =
  /^Page\.(frame(RequestedNavigation|StartedLoading|StoppedLoading|Navigated)|navigatedWithinDocument)$/;
const PLAIN_EVENTS =
  /^(Page\.(domContentEventFired|javascriptDialogClosed)|Inspector\.target.*|Tracing\.(dataCollected|tracingComplete))$/;

/** The part of an event that the hub may hear; undefined if it may hear none. */
export function sift(method: string, params: Params, sieve: Sieve): Params | undefined {
  const { frameId, frame, url, context, executionContextId, exceptionDetails, entry, documentURL }: Event = params;
  const only = (passes: boolean): Params | undefined => (passes ? params : undefined);
  if (PLAIN_EVENTS.test(method)) return params;
  if (TOP_FRAME_EVENTS.test(method)) {
    // Where the page is about to go may be a site that is not enabled.
    const shown = method === "Page.frameRequestedNavigation" ? { disposition: params.disposition } : params;
    return (frameId ?? frame?.id) === sieve.topFrame ? shown : undefined;
  }
  switch (method) {
    case "Runtime.executionContextCreated":
      if (context?.auxData?.isDefault && sieve.isEnabled(context.origin)) sieve.contexts.add(context.id);
      return undefined;
    case "Runtime.executionContextsCleared":
      sieve.contexts.clear();
      return undefined;
    case "Runtime.consoleAPICalled":
      return only(sieve.contexts.has(executionContextId) && /^(error|assert)$/.test(String(params.type)));
    case "Runtime.exceptionThrown":
      return only(sieve.contexts.has(exceptionDetails?.executionContextId));
    case "Log.entryAdded":
      return only(sieve.requests.has(entry?.networkRequestId) || sieve.isEnabled(entry?.url));
    case "Page.javascriptDialogOpening":
      return sieve.isEnabled(url) || url?.startsWith("about:") ? params : { type: params.type };
    case "Page.windowOpen":
      return sieve.isEnabled(url) ? { url } : {};
    case "Network.requestWillBeSent":
    case "Network.loadingFinished":
    case "Network.loadingFailed":
      if (sieve.isEnabled(documentURL)) sieve.requests.add(params.requestId);
      if (sieve.requests.size > MAX_REQUESTS) sieve.requests.delete(sieve.requests.values().next().value);
      return { requestId: params.requestId, type: params.type, timestamp: params.timestamp, wallTime: params.wallTime };
    default:
      return undefined;
  }
}
