/** A hidden tab draws no frames, and is looked at this often instead. */
const HIDDEN_MS = 60;

/**
 * Calls work in every frame, after the page's own callbacks and its layout. What work reads is then what
 * is painted, costs no extra layout, and cannot start a transition that the page would have missed.
 */
export function eachFrame(work: () => void, signal: AbortSignal): void {
  let requested = false;
  let worked = 0;
  const run = (): void => {
    observer.disconnect();
    if (signal.aborted) return;
    worked = performance.now();
    if (!requested) request();
    work();
  };
  // A new observation is always reported, in the step that follows layout.
  const observer = new ResizeObserver(run);
  const request = (): void => {
    requested = true;
    requestAnimationFrame(() => {
      requested = false;
      observer.observe(document.documentElement);
    });
  };
  const timer = setInterval(() => {
    const idle = performance.now() - worked;
    // A frame that is merely late will come.
    if (idle > (document.hidden || window !== top ? HIDDEN_MS : 1000)) run();
  }, HIDDEN_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  request();
}
