import type { Bridge } from "../generated/mapping.ts";
import { InvalidValue } from "./converters.ts";
import { insecureUrlReason } from "./http.ts";
import type { Format } from "./mapping.ts";
import { toolRules } from "./tool-rules.ts";
import { asList, isRecord } from "./values.ts";

export interface BridgeContext {
  readonly format: Format;
  /** Absent while the manifest that names it is being read. */
  readonly plugin?: string;
  readonly platform: NodeJS.Platform;
  /** Tells the user about a part of the value that was left out. */
  note(message: string, remedy: string): void;
}

/** The conversions that need code. A mapping row selects one by name. */
export const bridges: Readonly<Record<Bridge, (value: unknown, context: BridgeContext) => unknown>> = {
  names: (value) =>
    asList(value).map((item) => (isRecord(item) ? [item.name, item.marketplace].filter(Boolean).join("@") : item)),

  "secure-url": (value) => {
    const reason = insecureUrlReason(String(value));
    if (reason) throw new InvalidValue(reason);
    return value;
  },

  "tool-rules": (value, context) => toolRules(asList(value).map(String), context),

  "unreserved-env": (value, { format, platform }) => {
    const reserved = Object.values(format.variables ?? {}).flat();
    const taken = Object.keys(isRecord(value) ? value : {}).find((name) =>
      reserved.includes(platform === "win32" ? name.toUpperCase() : name),
    );
    if (taken) throw new InvalidValue(`must not set ${taken}, which the host supplies`);
    return value;
  },
};
