/** Gives the events on the screen's canvas to the overlay or, with the switch on, to the device. */
import { commandFor } from "../../overlay/keys";
import type { Pointing } from "../../overlay/pointer";
import type { Stage } from "./stage";

export function listen(stage: Stage): void {
  const { canvas, pointer, touch, model, touching } = stage;
  const pointing = (event: MouseEvent, picking = true): Pointing => {
    const { left, top } = canvas.getBoundingClientRect();
    const [x, y] = [(event.clientX - left) / stage.scale, (event.clientY - top) / stage.scale];
    return { x, y, picking, shift: event.shiftKey, free: event.ctrlKey || event.metaKey };
  };
  const on = <T extends keyof HTMLElementEventMap>(type: T, handle: (event: HTMLElementEventMap[T]) => void): void =>
    canvas.addEventListener(type, (event) => {
      handle(event);
      stage.redraw();
    });
  // Alt selects while the app is being used, as it does in a page.
  const isTouch = (event: MouseEvent): boolean => touching.value && !event.altKey;

  const cancel = (): void => {
    touch.cancel();
    model.run({ type: "cancel" });
  };

  on("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    if (isTouch(event)) touch.down(pointing(event));
    else pointer.down(pointing(event, event.altKey || !pointer.gripAt(pointing(event))));
  });
  on("pointermove", (event) => {
    const at = pointing(event);
    pointer.move(at);
    pointer.hover(isTouch(event) ? null : at);
    const grip = isTouch(event) ? null : pointer.gripAt(at);
    const slant = (grip?.corner?.x === "left") === (grip?.corner?.y === "top") ? "nwse-resize" : "nesw-resize";
    if (!pointer.pressed) canvas.style.cursor = grip ? (grip.corner ? slant : "move") : "";
  });
  on("pointerup", (event) => {
    touch.up(pointing(event));
    // A click on the selection picks as any other does.
    if (pointer.pressed && !pointer.travelling) pointer.down(pointing(event));
    pointer.up();
    stage.feed.hurry();
  });
  on("pointercancel", cancel);
  on("pointerleave", () => pointer.hover(null));
  on("wheel", (event) => {
    event.preventDefault();
    (isTouch(event) ? touch : pointer).wheel(pointing(event), event.deltaY);
  });
  on("keydown", (event) => {
    const command = commandFor(event, model);
    if (event.key === "Escape" && (pointer.pressed || touch.pressed)) cancel();
    else if (touching.value) touch.key(event);
    else if (event.code === "KeyC" && !event.ctrlKey && !event.metaKey) model.settle();
    else if (command) model.run(command);
    else if (event.key === "Enter") model.select(model.selected.relative("child") ?? stage.surface.refs()[0] ?? null);
    else return;
    if (!touching.value) event.preventDefault();
  });
  document.addEventListener("paste", ({ clipboardData }) => {
    const text = clipboardData?.getData("text/plain");
    if (text && touching.value && document.activeElement === canvas) void touch.send({ text });
  });
}
