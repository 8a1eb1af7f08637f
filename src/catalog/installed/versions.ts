const semantic = /^(\d+\.\d+\.\d+)(?:-([\w.-]+))?(?:\+[\w.-]+)?$/;

/** Orders semantic versions by their precedence, and anything else as plain text. */
export function compareVersions(a: string, b: string): number {
  const [left, right] = [semantic.exec(a), semantic.exec(b)];
  const asText = Number(a > b) - Number(a < b);
  if (!left || !right) return asText;
  // A release comes after its pre-releases.
  return byNumbers(left[1], right[1]) || Number(!left[2]) - Number(!right[2]) || byNumbers(left[2], right[2]) || asText;
}

function byNumbers(a = "", b = ""): number {
  return a.localeCompare(b, "en", { numeric: true });
}
