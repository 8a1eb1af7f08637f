import { holds } from "../engine/conditions.ts";
import { looseEntry, project } from "../engine/projection.ts";
import { isRecord } from "../engine/values.ts";
import { violationsOf } from "../engine/violations.ts";
import type { Verdict } from "../generated/dialect.ts";
import { validators } from "../generated/validators.js";
import type { Exit } from "../processes/run.ts";
import type { ActiveHook } from "./roster.ts";

/** A verdict, and what went wrong on the way to it. */
export interface Reply extends Verdict {
  /** Finishes the sentence "The hook ...". */
  readonly failure?: string;
}

/** What a handler's exit and output mean in its dialect. */
export function readReply({ status, stdout, stderr }: Exit, hook: ActiveHook): Reply {
  const { speaks, contract } = hook;
  const text = stdout.replace(/^\uFEFF/, "").trim();
  const printed = speaks.readsStderr ? text || stderr.trim() : text;
  const json = parse(printed);
  const isValid = json !== undefined && !(speaks.invalid && holds(speaks.invalid, looseEntry(json, hook.event)));
  const verdict = isValid && (status === 0 || speaks.readsFailures) ? verdictOf(json, hook) : undefined;

  const blocking = contract.blockingStatus ?? speaks.blockingStatus;
  const isAbove = speaks.blocksAbove && typeof blocking === "number" && (status ?? 0) > blocking;
  if (blocking === "any" ? status !== 0 : status === blocking || (isAbove && printed !== "" && !json)) {
    const stated = json && verdictOf(json, hook).reason;
    const reason = speaks.readsStderr ? stated || stderr.trim() || text || undefined : stderr.trim() || stated;
    return { ...verdict, decision: "deny", reason, input: undefined };
  }
  if (status !== 0) {
    const failure = `${status === null ? "was killed" : `exited with status ${status}`}${stderr.trim() && `: ${stderr.trim()}`}`;
    return verdict && !hook.failClosed ? verdict : failed(failure, hook);
  }
  if (verdict || text === "") return verdict ?? {};
  if (json) return failed("replied for another event", hook);
  if (contract.plainText === "context") return { context: text };
  if (contract.plainText === "deny") return { decision: "deny", reason: "Its reply was not JSON." };
  return text.startsWith("{") ? failed("replied with broken JSON", hook) : {};
}

export function failed(failure: string, { failClosed }: ActiveHook): Reply {
  return failClosed ? { failure, decision: "deny", reason: `It ${failure}` } : { failure };
}

function verdictOf(json: object, { speaks, contract, event }: ActiveHook): Verdict {
  const entry = looseEntry(json, event);
  const readings = ["always", ...(contract.reads ?? [])].map((name) => project(speaks.replies?.[name], entry));
  const verdict: Record<string, unknown> = Object.assign({}, ...readings);
  // Two fields of one reply may disagree.
  if (readings.some(({ decision }) => decision === "deny")) verdict.decision = "deny";
  for (const { path } of violationsOf(validators.Verdict, verdict)) {
    const key = String(path[0]);
    // The call must not go ahead with the input that the hook meant to replace.
    if (key === "input" && verdict.input !== null)
      Object.assign(verdict, { decision: "deny", reason: "Its new input is not an object." });
    delete verdict[key];
  }
  return verdict;
}

function parse(text: string): object | undefined {
  try {
    const value: unknown = text.startsWith("{") ? JSON.parse(text) : undefined;
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
