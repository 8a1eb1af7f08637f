import { hideSecrets } from "../report/redact.ts";
import type { Reply } from "./reply.ts";

const spokenFields = ["reason", "notice", "context", "followUp", "haltReason", "failure", "output"] as const;

/** A script can print its secret by accident, as a shell's error or trace does. */
export function withoutSecrets(reply: Reply, secrets: readonly string[]): Reply {
  const hidden = spokenFields.flatMap((field) => {
    const text = reply[field];
    return typeof text === "string" ? [[field, hideSecrets(text, secrets)]] : [];
  });
  return { ...reply, ...Object.fromEntries(hidden) };
}
