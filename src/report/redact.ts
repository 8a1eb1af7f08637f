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
  const patterns = secrets
    .filter(({ length }) => length >= shortestSecret)
    // One secret can hold another.
    .sort((a, b) => b.length - a.length)
    .map(secretPattern);
  return patterns.reduce((hidden, pattern) => hidden.replace(pattern, "***"), text);
}

/** Matches a secret as it is or as a URL or a JSON string has it. Each encoder escapes another set of characters. */
function secretPattern(secret: string): RegExp {
  const characters = [...secret].map((character) => {
    if (/[a-z\d]/i.test(character)) return character;
    const inUrl = Buffer.from(character).toString("hex").replace(/../g, "%$&");
    const inJson = JSON.stringify(character).slice(1, -1);
    const spellings = new Set([inUrl.toUpperCase(), inUrl, inJson, character, ...(character === " " ? ["+"] : [])]);
    return `(?:${[...spellings].map((spelling) => spelling.replace(/[$(-+.?[-^{-}]/g, "\\$&")).join("|")})`;
  });
  return new RegExp(characters.join(""), "g");
}
