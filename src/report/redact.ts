/** Hides the parts of each URL in a text where credentials travel. An SSH user's name stays, being an address. */
export function redact(text: string): string {
  return text.replace(/[^\s"]+/g, (word) => {
    const [, scheme = "", rest = word] = /^(.*?:\/\/)(.*)$/.exec(word) ?? [];
    if (/file:\/\/$/i.test(scheme)) return word;
    const user = rest.slice(0, Math.max(rest.lastIndexOf("@"), 0));
    const isSecret = user.includes(":")
      ? scheme !== "" || /@[\w.-]+[:/]/.test(rest)
      : user !== "" && /https?:\/\/$/i.test(scheme);
    const shown = isSecret ? `***${rest.slice(user.length)}` : rest;
    return scheme + (scheme ? shown.replace(/\?.+/, "?***") : shown);
  });
}

/** Hiding a shorter value would garble ordinary words. */
const shortestSecret = 6;

export function hideSecrets(text: string, secrets: readonly string[]): string {
  return secrets
    .filter(({ length }) => length >= shortestSecret)
    .reduce((hidden, secret) => hidden.replaceAll(secret, "***"), text);
}
