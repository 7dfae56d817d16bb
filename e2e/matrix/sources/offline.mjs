// Loaded into every dev server, some of which ask a registry for updates as they start.
import dns from "node:dns";

const { lookup } = dns;
dns.lookup = (name, ...rest) => {
  if (name === "localhost" || /^[\d.:]+$/.test(name)) return lookup(name, ...rest);
  process.nextTick(rest.at(-1), Object.assign(new Error(`${name} is not this machine`), { code: "ENOTFOUND" }));
};
