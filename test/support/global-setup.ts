import { execSync } from "node:child_process";
import { checkout } from "../../scripts/host/checkout.ts";
import { installOpenCode } from "../../scripts/host/install.ts";

/** Tests run the bundle and the real OpenCode, so both are in place before the first one starts. */
export function setup(): void {
  execSync("npm run --silent build", { cwd: checkout, stdio: "inherit" });
  installOpenCode();
}
