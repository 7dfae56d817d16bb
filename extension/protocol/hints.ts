/**
 * Frameworks keep their notes on elements where only the page's own world can see them. The probe
 * reaches the readers there by events, which cross between worlds at once.
 */

/** Sent to an element. The readers answer on the same element, with its hints as JSON. */
export const READ = "layout-delta:read";
export const HINTS = "layout-delta:hints";
/** Sent to the window by a new copy of the readers, so that the old one leaves. */
export const RETIRE = "layout-delta:retire";

export const MAX_HINTS = 24;
/** How many tags around an element are reported with one hint. */
export const MAX_NEST = 8;
/** The longest text or attribute value that is reported. */
export const MAX_TEXT = 200;
