/** Splits typed text roughly as a shell would, but forgives a lone apostrophe and keeps Windows paths whole. */
export function splitShellLike(typed: string): string[] {
  const words: string[] = [];
  const unclosed = new Set<string>();
  let word: string | undefined;

  for (let at = 0; at < typed.length; at++) {
    const char = typed.charAt(at);
    if (/\s/.test(char)) {
      if (word !== undefined) words.push(word);
      word = undefined;
      continue;
    }
    let piece = char;
    if (char === "\\" && /[\s!-/:-@[-^`{-~]/.test(typed.charAt(at + 1))) {
      piece = typed.charAt(++at);
    } else if (char === '"' || char === "'") {
      const close = unclosed.has(char) ? -1 : closingQuote(typed, at);
      if (close >= 0) {
        piece = typed.slice(at + 1, close);
        at = close;
      } else if (word === undefined) {
        return [...words, typed.slice(at)];
      } else {
        unclosed.add(char);
      }
    }
    word = (word ?? "") + piece;
  }
  return word === undefined ? words : [...words, word];
}

function closingQuote(typed: string, open: number): number {
  if (typed[open] === "'") return typed.indexOf("'", open + 1);
  for (let at = open + 1; at < typed.length; at++) {
    if (typed[at] === '"') return at;
    if (typed[at] === "\\") at++;
  }
  return -1;
}

/** Splits typed text as OpenCode's own commands do: a quote always starts or ends a word. */
export function splitAtQuotes(typed: string): string[] {
  const word = /\[Image\s+\d+\]|"([^"]*)"|'([^']*)'|[^\s"']+/gi;
  return Array.from(typed.matchAll(word), (match) => match[1] ?? match[2] ?? match[0]);
}
