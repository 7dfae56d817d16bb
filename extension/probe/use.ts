/** The probe's methods for an agent that uses the page. */
import { aim, reach } from "./aim";
import { mimic, ready } from "./fields";
import { inspect } from "./inspect";
import { map } from "./map";
import { search } from "./search";
import { view } from "./view";

export const using = { map, search, inspect, aim, reach, ready, view, mimic };
