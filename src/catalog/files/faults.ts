import { type Findings, type Position, refuse } from "../../engine/entry.ts";

/** Why a path cannot be used. */
export interface Fault {
  readonly rule: string;
  readonly message: string;
  readonly remedy: string;
}

export function reportFault(findings: Findings, { rule, message, remedy }: Fault, position: Position): undefined {
  return refuse(findings, rule, position, message, remedy);
}

export function wrongCase(expected: string): Fault {
  return {
    rule: "files/letter-case",
    message: `This is not read, because its name differs from ${expected} in letter case.`,
    remedy: `Rename it to ${expected}.`,
  };
}

export const faults = {
  tooLarge: {
    rule: "files/too-large",
    message: "This file is over the limit of 8 MiB.",
    remedy: "Split it or make it smaller.",
  },
  notText: { rule: "files/not-text", message: "This file is not UTF-8 text.", remedy: "Save it as UTF-8." },
  dangling: { rule: "files/dangling", message: "This link leads nowhere.", remedy: "Restore its target or remove it." },
  tooDeep: {
    rule: "files/too-deep",
    message: "This folder is past the nesting limit of 64.",
    remedy: "Flatten the folders.",
  },
  special: {
    rule: "files/special",
    message: "This is a pipe, socket or device.",
    remedy: "Replace it with a regular file.",
  },
} as const satisfies Record<string, Fault>;

export function escapes(subject: string): Fault {
  return {
    rule: "files/escape",
    message: `${subject} leads outside the package, so it is not followed.`,
    remedy: "Move what it points at inside the package.",
  };
}

export function unreadable(error: unknown): Fault {
  const { code } = error as NodeJS.ErrnoException;
  return { rule: "files/unreadable", message: `This cannot be read (${code}).`, remedy: "Check its permissions." };
}
