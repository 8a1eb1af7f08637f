const mostEdits = 2;

/** A sentence, with a space after it, that offers the choice closest to a mistyped word. Empty if none is close. */
export function didYouMean(typed: string, choices: readonly string[]): string {
  const word = typed.toLowerCase();
  for (let edits = 0; edits <= Math.min(mostEdits, word.length - 1); edits++) {
    const choice = choices.find((candidate) => isWithin(edits, word, candidate.toLowerCase()));
    if (choice) return `Did you mean "${choice}"? `;
  }
  const [completion, rival] = choices.filter((choice) => choice.startsWith(word));
  return completion && !rival ? `Did you mean "${completion}"? ` : "";
}

/** Whether that many insertions, deletions or replacements turn one word into the other. */
function isWithin(edits: number, a: string, b: string): boolean {
  if (a === "" || b === "") return a.length + b.length <= edits;
  const [restOfA, restOfB] = [a.slice(1), b.slice(1)];
  if (a[0] === b[0]) return isWithin(edits, restOfA, restOfB);
  if (edits === 0) return false;
  return isWithin(edits - 1, restOfA, restOfB) || isWithin(edits - 1, restOfA, b) || isWithin(edits - 1, a, restOfB);
}
