/** Plays a device's H.264. */

import { faultOf } from "../../protocol/failure";
import { newId } from "../../protocol/ids";
import { pause } from "../../protocol/time";
import { askHub } from "../stores";

const RETRY_MS = 1000;
/** So many failures in a row with no frame, and the device is taken to have no video. */
const MAX_FAILURES = 3;

/** Passes each frame to show, which must close it, until signal aborts. Null says that the video has broken off. */
export async function play(
  session: string,
  show: (frame: VideoFrame | null) => void,
  signal: AbortSignal,
): Promise<void> {
  for (let failures = 0; failures < MAX_FAILURES && !signal.aborted; failures++) {
    const decoder = new VideoDecoder({
      output(frame) {
        failures = 0;
        if (signal.aborted) frame.close();
        else show(frame);
      },
      // The next decode throws.
      error: () => signal.aborted || show(null),
    });
    try {
      await feed(decoder, session, signal);
    } catch (error) {
      if (signal.aborted) return;
      show(null);
      if (faultOf(error).code === "unsupported") return;
      await pause(RETRY_MS);
    } finally {
      if (decoder.state !== "closed") decoder.close();
    }
  }
}

async function feed(decoder: VideoDecoder, session: string, signal: AbortSignal): Promise<void> {
  const viewer = newId();
  for (let timestamp = 0; !signal.aborted; ) {
    const { frames = [] } = await askHub("device.video", { session, viewer });
    for (const { base64, codec } of frames) {
      if (codec) decoder.configure({ codec, optimizeForLatency: true });
      const data = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
      decoder.decode(new EncodedVideoChunk({ type: codec ? "key" : "delta", timestamp: timestamp++, data }));
    }
  }
}
