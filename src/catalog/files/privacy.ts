import type { Stats } from "node:fs";

/** Whether it is the user's own, and closed to others. Windows has no such modes. */
export function isPrivate({ uid, mode }: Stats): boolean {
  const user = process.getuid?.();
  return user === undefined || (uid === user && (mode & 0o077) === 0);
}
