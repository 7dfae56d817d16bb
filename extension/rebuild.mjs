// One round of `make dev`: builds, then lets the next call start a hub from the new binary.
import { execSync } from "node:child_process";

execSync("make build && bin/layout-delta stop", { stdio: "inherit" });
