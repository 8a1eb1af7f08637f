import type { Reply } from "./reply.ts";

/** Hiding a shorter value would garble ordinary words. */
const shortest = 6;
const spokenFields = ["reason", "notice", "context", "followUp", "haltReason", "failure"] as const;

/** A script can print its secret by accident, as a shell's error or trace does. */
export function withoutSecrets(reply: Reply, secrets: readonly string[]): Reply {
  const hide = (text: string): string =>
    secrets
      .filter(({ length }) => length >= shortest)
      .reduce((hidden, secret) => hidden.replaceAll(secret, "***"), text);
  const hidden = spokenFields.flatMap((field) => (reply[field] === undefined ? [] : [[field, hide(reply[field])]]));
  return { ...reply, ...Object.fromEntries(hidden) };
}
