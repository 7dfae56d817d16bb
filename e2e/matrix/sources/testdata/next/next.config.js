import { resolve } from "node:path";

// The packages are installed above the checkout.
export default { devIndicators: false, agentRules: false, turbopack: { root: resolve("../../..") } };
