// Each reason finishes the sentence "`field` ...". None quotes a value, which may hold a secret.

export function invalidUrlReason(text: string): string | undefined {
  // The URL parser would quietly repair spaces, backslashes and missing slashes.
  const isPlain = /^https?:\/\/[^/\s\\\p{Cc}][^\s\\\p{Cc}]*$/iu.test(text);
  return isPlain && URL.canParse(text) ? undefined : "must be an absolute HTTP or HTTPS URL";
}

/** The portable standard's rules for a remote endpoint. */
export function insecureUrlReason(text: string): string | undefined {
  const invalid = invalidUrlReason(text);
  if (invalid) return invalid;
  if (/^[^/]*\/\/[^/?#]*@/.test(text)) return "must not hold a user name or password";
  if (text.includes("#")) return "must not have a fragment";
  const { protocol, hostname } = new URL(text);
  return protocol === "https:" || isLoopback(hostname) ? undefined : "must use HTTPS unless its host is loopback";
}

export function invalidHeadersReason(headers: Readonly<Record<string, string>>): string | undefined {
  const names = new Set<string>();
  for (const [name, value] of Object.entries(headers)) {
    if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name)) return "must have valid HTTP header names";
    if (/[^\t\x20-\x7e\x80-\xff]/.test(value)) return `must have a valid HTTP header value for ${name}`;
    if (names.has(name.toLowerCase())) return `must not repeat ${name} in another letter case`;
    names.add(name.toLowerCase());
  }
  return undefined;
}

function isLoopback(hostname: string): boolean {
  return hostname === "localhost" || hostname === "[::1]" || /^127(?:\.\d+){3}$/.test(hostname);
}
