/** The person's own recordings, as the worker and the extension's pages know them. */
import type { Timeline } from "./wire.gen";

export interface LiveRecordings {
  /** A tab's recording, running or waiting for its note. Its events stay with the hub. */
  [key: `recording:${number}`]: { tab: number; running: boolean; timeline: Timeline };
  /** The id of the recording that the side panel draws. */
  viewing: string;
}

/** What the card and the side panel ask of the worker. */
export interface RecordingCalls {
  record: { params: { tab: number; on: boolean }; result: undefined };
  dropRecording: { params: number; result: undefined };
  /** Null closes the drawing. */
  viewRecording: { params: string | null; result: undefined };
}
