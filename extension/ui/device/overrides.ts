/** Keeps the edits that the app shows in step with those that the user wants. */
import { signal } from "@preact/signals";
import { type Fault, faultOf } from "../../protocol/failure";
import type { Override } from "../../protocol/wire.gen";
import { askHub } from "../stores";

export class Overrides {
  /** Why the app does not show them all. */
  readonly fault = signal<Fault | null>(null);
  /** The device, while its app has the agent. */
  private session: string | undefined;
  private sent = "";
  private sending = false;

  constructor(private readonly wanted: () => Override[]) {}

  /** Takes in what a capture shows. An app that was started again gets its edits back. */
  see(session: string | undefined, shown: Override[]): void {
    const isMissing = ({ ref }: Override): boolean => !shown.some((edit) => edit.ref === ref);
    if (session !== this.session) this.sent = "";
    this.session = session;
    const refused = this.fault.value?.code === "edit_failed";
    if (!refused && (this.fault.value || this.wanted().some(isMissing))) this.sent = "";
    if (!session) this.fault.value = null;
    void this.send();
  }

  /** One request is in flight at a time, so a fast drag sends only its latest place. */
  async send(): Promise<void> {
    if (this.sending) return;
    this.sending = true;
    for (let edits = this.wanted(); this.session && JSON.stringify(edits) !== this.sent; edits = this.wanted()) {
      this.sent = JSON.stringify(edits);
      this.fault.value = await askHub("device.override", { session: this.session, edits }).then(() => null, faultOf);
    }
    this.sending = false;
  }
}
