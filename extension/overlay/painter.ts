import type { Shape } from "./scene";

/** Draws shapes as elements, touching only those that changed since the last frame. */
export function painter(canvas: HTMLElement): (shapes: Shape[]) => void {
  const drawn: { element: HTMLElement; key: string }[] = [];
  return (shapes) => {
    shapes.forEach((shape, i) => {
      const slot = drawn[i] ?? { element: canvas.appendChild(document.createElement("div")), key: "" };
      drawn[i] = slot;
      const key = JSON.stringify(shape);
      if (key === slot.key) return;
      slot.key = key;
      const { element } = slot;
      const { box, sides } = shape;
      element.className = shape.kind;
      element.textContent = shape.text ?? "";
      Object.assign(element.style, {
        translate: `${box.x}px ${box.y}px`,
        width: shape.text ? "" : `${box.w}px`,
        height: shape.text ? "" : `${box.h}px`,
        borderWidth: sides ? `${sides.top}px ${sides.right}px ${sides.bottom}px ${sides.left}px` : "",
      });
    });
    for (const { element } of drawn.splice(shapes.length)) element.remove();
  };
}
