import { dispatch, type Handlers, type ToPage } from "../protocol/calls";
import type { ProbeMethods } from "../protocol/wire.gen";
import { aim, reach } from "./aim";
import { clues } from "./clues";
import { mimic, ready } from "./fields";
import { placeOf } from "./frames";
import { host } from "./host";
import { inspect } from "./inspect";
import { map } from "./map";
import { recorderMethods } from "./record/record";
import { continueRefs } from "./refs";
import { keep, served } from "./reload";
import { search } from "./search";
import { secrets } from "./secrets";
import { survey } from "./survey";
import { tree } from "./tree";
import { view } from "./view";

const methods: Handlers<ProbeMethods> = {
  ...recorderMethods,
  tree,
  survey,
  keep,
  served,
  secrets,
  clues,
  place: placeOf,
  map,
  search,
  inspect,
  aim,
  reach,
  ready,
  view,
  mimic,
};

/** The probe's one entry: answers a question as the frame that the asker says this is. */
export async function answer(question: ToPage["ask"]["params"]): Promise<ToPage["ask"]["result"]> {
  const own = { x: 0, y: 0, scale: 1 };
  host.frame = question.frame;
  host.address = question.address;
  host.place = question.place;
  continueRefs(question.refFloor);
  try {
    return { result: await dispatch(methods, question, undefined), nextRef: continueRefs(0) };
  } finally {
    // A frame moves as its parents scroll, so its place is good for one question.
    host.place = own;
  }
}
