/** The probe reads the DOM and reports facts. It calls no extension API: its host lends it these. */
import type { Place } from "../protocol/wire.gen";

export interface Host {
  /** This frame's id, 0 at the top, and where it lies in the top page. */
  frame: number;
  place: Place;
  /** The address by which the host knows this frame, if that may not be the document's own. */
  address?: string;
  closedRoot(element: HTMLElement): ShadowRoot | null;
  /** The id of the frame that an element shows, if that frame may be read. */
  frameOf(element: HTMLIFrameElement): number | undefined;
  /** The fields that the user has typed in, and the frames that they have been in. */
  used(): Element[];
  /** Our own element in the page, which no answer mentions. */
  overlay: Element | null;
}

export const host: Host = {
  frame: 0,
  place: { x: 0, y: 0, scale: 1 },
  closedRoot: () => null,
  frameOf: () => undefined,
  used: () => [],
  overlay: null,
};
