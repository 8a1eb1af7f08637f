import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { hostname } from "node:os";
import { codeOf } from "../advice.ts";

/** Who holds a lock. It is all in a file's name, so that one rename hands a lock over. */
export interface Owner {
  readonly id: string;
  readonly pid: number;
  readonly host: string;
  /** True also when that cannot be known, as of another machine's process. */
  readonly isAlive: boolean;
}

export function newOwnerId(): string {
  return `${process.pid}-${processState(process.pid)?.started ?? ""}-${randomBytes(4).toString("hex")}@${thisHost()}`;
}

export function ownerOf(id: string): Owner | undefined {
  const [, digits, started, host] = /^([1-9]\d*)-(\d*)-\w+@(.*)$/.exec(id) ?? [];
  if (host === undefined) return undefined;
  const pid = Number(digits);
  return { id, pid, host, isAlive: host !== thisHost() || isRunning(pid, started) };
}

function thisHost(): string {
  return encodeURIComponent(hostname());
}

function isRunning(pid: number, started: string | undefined): boolean {
  const state = processState(pid);
  if (state) return !state.isZombie && (!started || state.started === started);
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

/** Linux tells when a process began, which tells it from a later one with the same id. */
function processState(pid: number): { readonly isZombie: boolean; readonly started?: string } | undefined {
  try {
    const fields = readFileSync(`/proc/${pid}/stat`, "utf8")
      .replace(/^.*\) /s, "")
      .split(" ");
    return { isZombie: fields[0] === "Z", started: fields[19] };
  } catch {
    return undefined;
  }
}
