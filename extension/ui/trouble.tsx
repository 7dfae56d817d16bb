import type { JSX } from "preact";
import type { Fault } from "../protocol/failure";
import { words } from "./stores";

/** The hub's own words name the file or the figure, which the sentence for a code cannot. */
const WITH_DETAIL = ["internal", "storage_failed", "bad_settings", "too_large", "bad_input"];

export function faultText({ code }: Fault): string {
  const { faults } = words();
  return faults[code] ?? faults.internal;
}

export function Detail({ fault }: { fault: Fault }): JSX.Element | null {
  return WITH_DETAIL.includes(fault.code) ? <small lang="en">{fault.message}</small> : null;
}

export function Trouble({ fault }: { fault: Fault | null | undefined }): JSX.Element | null {
  if (!fault) return null;
  return (
    <p class="trouble" role="alert">
      {faultText(fault)}
      <Detail fault={fault} />
    </p>
  );
}
