import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { parseJson } from "../../documents/json.ts";
import { limits } from "../../engine/limits.ts";
import { isRecord } from "../../engine/values.ts";
import { canonical } from "../files/containment.ts";
import { readText } from "./text.ts";

/** The package's name, which is also the plugin's id. */
export const adapterName = "oc-agent-plugins";

/** The name as a package, an alias's target, a repository, a folder or a tarball from `npm pack`. */
const namedInSpec = new RegExp(
  String.raw`(?:^|[/\\:])${adapterName}(?:@|(?:\.git|(?:-\d[\w.+-]*)?\.tgz)?[/\\]?(?:#|$))`,
);

/** What OpenCode makes of an entry's `package`: an absolute path, or else a spec for its installer. */
export function resolveTarget(spec: string, base: string): string {
  if (spec.startsWith("file://")) return pathOfUrl(spec) ?? spec;
  return /^\.\.?\//.test(spec) ? resolve(base, spec) : spec;
}

/** `stale`: the target was meant to be the adapter, but is a path that OpenCode cannot load it from. */
export function identifyTarget(target: string, base: string): "adapter" | "stale" | undefined {
  if (isAbsolute(target)) {
    if (isAdapterFolder(target)) return "adapter";
    const isAnotherPackage = existsSync(join(target, "package.json"));
    return !isAnotherPackage && (namedInSpec.test(target) || isAdapterModule(target)) ? "stale" : undefined;
  }
  if (namedInSpec.test(target)) return /^~[/\\]/.test(target) ? "stale" : "adapter";
  const local = /^(?:[^:]*@|git\+)?(file:[^#]*)/.exec(target)?.[1];
  if (local === undefined) return undefined;
  const path = local.startsWith("file://") ? resolveTarget(local, base) : resolve(base, local.slice("file:".length));
  return isAdapterFolder(path) || isAdapterTarball(path) ? "adapter" : undefined;
}

export function isAdapterFolder(folder: string): boolean {
  return isAdapterManifest(readText(join(folder, "package.json")));
}

/** Whether `file` is, or links to, the adapter's `index.js` or the bundle behind it. */
export function isAdapterModule(file: string): boolean {
  const real = canonical(file);
  const folder = dirname(real);
  return real.endsWith(".js") && isAdapterFolder(basename(folder) === "dist" ? dirname(folder) : folder);
}

function isAdapterManifest(text: string | undefined): boolean {
  const manifest = text && parseJson(text).document?.value;
  return isRecord(manifest) && manifest.name === adapterName;
}

function isAdapterTarball(file: string): boolean {
  try {
    if (!statSync(file).isFile()) return false;
    const archive = gunzipSync(readFileSync(file), { maxOutputLength: limits.fileBytes });
    // A tar member is a 512-byte header that starts with its name, then its content, padded with NULs.
    const header = archive.indexOf("package/package.json\0");
    return header >= 0 && isAdapterManifest(archive.toString("utf8", header + 512, archive.indexOf(0, header + 512)));
  } catch {
    return false;
  }
}

function pathOfUrl(url: string): string | undefined {
  try {
    return fileURLToPath(url);
  } catch {
    return undefined;
  }
}
