import { statSync } from "node:fs";
import { isAbsolute, posix, win32 } from "node:path";
import { pathToFileURL } from "node:url";
import { resolveUserPath } from "../../catalog/places.ts";
import { redact } from "../../report/redact.ts";
import type { Caller } from "../caller.ts";

// The words that say where a package is. They come from users, marketplaces and lockfiles, and end up before Git.

const shorthand = /^[a-z\d][\w-]*\/(?!\.+$)[\w.-]+$/i;
const scpStyle = /^(?:\w[\w.-]*@\w[\w.-]*|\w[\w-]*(?:\.[\w-]+)+):(?![-:]|\/\/)[^\s?#]+$/;
/** A host that only the SSH config knows. The suffix tells it from the likes of `npm:name`. */
const sshAlias = /^\w[\w-]+:(?![-:]|\/\/)[^\s?#@]+\.git$/;
const loopback = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/;

const sourceKinds =
  "a local folder, owner/repo, an https://, ssh://, user@host:path or file:// Git URL, or <plugin>@<marketplace>";

/** The folder or Git URL that a user means, if any. A folder that exists wins over the repository of that name. */
export function typedSource(typed: string, { directory, env }: Caller): string | undefined {
  if (isGitUrl(typed)) return typed;
  const folder = resolveUserPath(typed, directory, env);
  return typed !== "" && isFolder(folder) ? folder : expandShorthand(typed);
}

/** The Git URL that a marketplace entry means, if any. */
export function listedUrl(written: string): string | undefined {
  if (isAbsolute(written)) return pathToFileURL(written).href;
  return isGitUrl(written) ? written : expandShorthand(written);
}

export function isGitUrl(source: string): boolean {
  if (scpStyle.test(source) || sshAlias.test(source)) return true;
  const url = /^[a-z]+:\/\/[^\p{Cc}?#\\]+$/u.test(source) ? URL.parse(source) : null;
  // A password with a slash in it would pass for a port and a path, and be stored.
  if (/^(?!file)\w+:\/\/[^/]*:[^/]*\/.*@/.test(source)) return false;
  if (!url || url.hostname.startsWith("-") || url.username.startsWith("-")) return false;
  // Over plain HTTP anyone on the way could swap the code.
  return url.protocol === "http:" ? loopback.test(url.hostname) : ["https:", "ssh:", "file:"].includes(url.protocol);
}

/** Whether a source is meant as an address of some kind, even one that is refused. */
export function looksRemote(source: string): boolean {
  return !win32.isAbsolute(source) && /^[^/\\]+:/.test(source);
}

/** A source as it may be stored. An SSH user's name is an address, but over HTTP it is often a token. */
export function withoutCredentials(source: string): string {
  return source.replace(/^(https?:\/\/)[^/]*@/, "$1").replace(/^(ssh:\/\/[^/:@]*):[^/]*@/, "$1@");
}

export function checkSource(source: string): "git" | "folder" {
  if (isGitUrl(source)) return "git";
  if (looksRemote(source)) throw unknownSource(source);
  return "folder";
}

export function checkRef(ref: string): string {
  if (/^[-+/]|[\p{Cc}\s~^:?*[\\]|\.\.|@\{|^$/u.test(ref)) {
    throw new Error(`"${ref}" is not a Git ref. Give the name of a branch or tag, or a commit's hash.`);
  }
  return ref;
}

/** The subdirectory in its one stored spelling; nothing for the root. */
export function checkSubdirectory(written = ""): string | undefined {
  const path = posix.normalize(written.replaceAll("\\", "/")).replace(/(?<=.)\/$/, "");
  if (/^(?:\/|[a-z]:|\.\.(?:\/|$))/i.test(path)) {
    throw new Error(`The subdirectory "${written}" leads outside its source. Give a path inside it.`);
  }
  return path === "." ? undefined : path;
}

export function unknownSource(source: string, hint = ""): Error {
  return new Error(`Cannot use "${redact(source)}". ${hint}A source is ${sourceKinds}.`);
}

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

function expandShorthand(text: string): string | undefined {
  return shorthand.test(text) ? `https://github.com/${text.replace(/\.git$/, "")}.git` : undefined;
}
