/**
 * The map, the search and a bare click, beside three other servers. Each has a browser of its own, and
 * they take turns. Our map is of the view, with an outline of the rest; their snapshots are of the whole page.
 */
import { expect, test } from "../harness";
import { figure, median, timed, tokens } from "./figures";
import { memoryOf } from "./memory";
import { PEERS, Peer } from "./peers";
import { serveSites } from "./sites";

const QUERIES = { stdtypes: "removeprefix", contents: "Dictionary view objects" };

type Entrants = Record<string, () => Promise<string>>;

/** Each entrant's median time and its tokens, after one round that is not counted. */
async function race(title: string, rounds: number, entrants: Entrants) {
  const runs = Object.entries(entrants).map(([name, run]) => ({ name, run, times: [], tokens: 0 }));
  for (const one of runs) one.tokens = tokens(await one.run());
  for (let round = 0; round < rounds; round++) for (const one of runs) one.times.push(await timed(one.run));
  const results = runs.map(({ name, times, tokens }) => ({ name, ms: median(times), tokens }));
  for (const { name, ms, tokens } of results) figure(`${title}, ${name} (${tokens} tokens)`, ms, "ms");
  return results;
}

/** The peak of a server's processes over a snapshot, and with it how much its browser grew. */
async function weigh(peer: Peer) {
  const before = memoryOf(peer.home.dir).browser;
  const peak = { resident: 0, own: 0, browser: before };
  const sample = () => {
    for (const [key, value] of Object.entries(memoryOf(peer.home.dir))) peak[key] = Math.max(peak[key], value);
  };
  const sampler = setInterval(sample, 200);
  await peer.snapshot();
  clearInterval(sampler);
  sample();
  const [resident, growth] = [peak.resident, peak.browser - before].map(Math.round);
  figure(`Peak PSS, contents, ${peer.name} (RSS ${resident}, browser +${growth})`, peak.own, "MB");
  return { ...peak, total: peak.own + growth };
}

test("pages", async ({ home }) => {
  const sites = await serveSites(home);
  const all = [];
  for (const name of ["layout-delta", ...PEERS]) all.push(await Peer.start(home, name));
  const [ours, , playwright] = all;
  const each = (peers: Peer[], run: (peer: Peer) => Promise<string>): Entrants =>
    Object.fromEntries(peers.map((peer) => [peer.name, () => run(peer)]));
  const lead = (title: string, [mine, ...theirs]: { ms: number }[], over: number) =>
    figure(`${title}: times as fast as the fastest peer`, Math.min(...theirs.map(({ ms }) => ms)) / mine.ms, "×", {
      over,
    });

  for (const [site, url] of Object.entries(sites)) {
    const query = QUERIES[site];
    for (const peer of all) await peer.open(url);
    if (site === "contents") {
      const weights = [];
      for (const peer of all) weights.push(await weigh(peer));
      const share = (key: string) => weights[0][key] / Math.min(...weights.slice(1).map((weight) => weight[key]));
      figure("Peak RSS: share of the best peer's", share("resident"), "", { under: 1 / 8 });
      figure("Peak PSS: share of the best peer's", share("own"), "", { under: 1 / 8 });
      figure("Peak PSS with the browser's growth: share of the best peer's", share("total"), "", { under: 1 / 2 });
    }
    const maps = await race(`Map, ${site}`, query ? 3 : 21, {
      ...each(all, (peer) => peer.snapshot()),
      "our way to the page and back, alone": () => ours.call("page_evaluate", { expression: "0" }),
    });
    lead(`Map, ${site}`, maps.slice(0, all.length), query ? 10 : 2);
    figure(`Map, ${site}: tokens`, maps[0].tokens, "", { under: query ? 1000 : maps[2].tokens / 2 });
    if (query) {
      const shallow = await race(`Map to depth 4, ${site}`, 3, {
        [playwright.name]: () => playwright.call("browser_snapshot", { depth: 4 }),
      });
      lead(`Map, ${site}, against depth 4`, [maps[0], ...shallow], 5);
      const search = async (peer: Peer) => {
        const found = await peer.call(...peer.recipe.search(query));
        expect(found).toMatch(/e\d+/);
        return found;
      };
      lead(`Search, ${site}`, await race(`Search, ${site}`, 5, each([ours, playwright], search)), 5);
    } else if (site === "todo") {
      const clickers = [
        ...all.filter((peer) => peer !== playwright),
        await Peer.start(home, "playwright-mcp, no settling"),
      ];
      await clickers.at(-1).open(url);
      const refs = new Map();
      for (const peer of clickers) refs.set(peer, await peer.find(/What needs to be done/));
      lead(
        "Bare click",
        await race(
          "Bare click, todo",
          15,
          each(clickers, (peer) => peer.click(refs.get(peer))),
        ),
        1,
      );
    }
  }
});
