import type { Settings } from "../../generated/settings.ts";
import { validators } from "../../generated/validators.js";
import { perScan } from "../adapter.ts";

/** The `skills` settings. Undefined when any setting is bad, which the scan reports. */
export const settingsOf = perScan(({ ctx: { options } }): Settings["skills"] =>
  validators.Settings(options) ? ((options as Settings).skills ?? {}) : undefined,
);
