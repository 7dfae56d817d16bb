import type { JSX } from "preact";
import { askWorker } from "../../protocol/calls";
import { isDeviceView } from "../../protocol/device";
import { TextButton } from "../button";
import { attempt } from "../stores";
import { deviceWords } from "./words";

/** The side panel's way to the device view. adb is left alone until it is taken. */
export function OpenDevice(): JSX.Element | null {
  if (isDeviceView(location.href)) return null;
  return <TextButton label={deviceWords().open} onClick={() => attempt(askWorker("openDevice", undefined))} />;
}
