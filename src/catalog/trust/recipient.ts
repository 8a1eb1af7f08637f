import { literalHost } from "../servers/remote.ts";

/** Who gets what is sent to a URL: its host or, where a variable has a say in that, the URL's start as written. */
export function recipientOf(url = ""): string {
  const [start = ""] = /^(?:\w+:\/\/)?(?:\$\{[^}]*\}|[^/?#])*/.exec(url) ?? [];
  // What stands before an `@` may be a password.
  return literalHost(url)?.host ?? `the host in ${start.replace(/[^/]*@/, "")}`;
}
