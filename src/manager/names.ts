/** Some file systems cannot tell letter case apart, and a lockfile must work on all. */
export function foldName(name: string): string {
  return name.normalize().toLowerCase();
}

export function isSameName(a: string, b: string): boolean {
  return foldName(a) === foldName(b);
}
