import { basename, posix } from "node:path";
import { type Entry, type Findings, refuse } from "../../engine/entry.ts";
import type { Format } from "../../engine/mapping.ts";
import type { ListingFields } from "../../generated/catalog.ts";
import { formats } from "../../generated/formats.ts";
import { defaultLocations } from "../entries/locations.ts";
import { type Found, readTable } from "../entries/read-table.ts";
import { reportFault } from "../files/faults.ts";
import type { Folder, UsableItem } from "../files/folder.ts";
import type { Loading } from "../loading.ts";

/** A marketplace's entry for a plugin in its own folder tree. */
export interface Listing {
  readonly name: string;
  readonly format: Format;
  /** The entry as written. Its other keys are manifest fields. */
  readonly entry: Entry;
  readonly directory: UsableItem;
  readonly isMarketplaceRoot: boolean;
}

export function isMarketplace(folder: Folder): boolean {
  return formats.some(({ tables }) => tables.marketplace && defaultLocations(folder, tables.marketplace).length > 0);
}

/** The union of a folder's marketplace files. Remote entries are counted and never fetched. */
export function listingsIn(folder: Folder, loading: Loading): Listing[] {
  const { findings, platform, isEnabled } = loading;
  const enabledFirst = [...formats.filter(isEnabled), ...formats.filter((format) => !isEnabled(format))];
  const names = new Set<string>();

  return enabledFirst.flatMap((format) => {
    const listed = readTable(folder, "marketplace", {}, { format, platform, findings });
    const fresh = listed.filter(({ fields }) => names.size < names.add(fields.name).size);
    reportRemote(fresh.filter(isRemote), folder, findings);
    return fresh.flatMap((found) => {
      const directory = isRemote(found) ? undefined : directoryOf(found, folder, findings);
      if (!directory || !found.source) return [];
      const isMarketplaceRoot = directory.realPath === folder.path;
      return [{ name: found.fields.name, format, entry: found.source, directory, isMarketplaceRoot }];
    });
  });
}

function isRemote({ fields: { source = "", via } }: Found<ListingFields>): boolean {
  // A Git source at a relative address is the marketplace's own repository.
  if (via === "git") return !/^\.(?:\/|$)/.test(source);
  return via ? via !== "folder" : /^[a-z][a-z+]*:\/\/|^[\w.-]+@[\w.-]+:/i.test(source);
}

function directoryOf(found: Found<ListingFields>, folder: Folder, findings: Findings): UsableItem | undefined {
  const { name, source = "", subdirectory = "" } = found.fields;
  const written = [source, subdirectory].filter(Boolean).join("/");
  const rooted = posix.join(found.envelope?.pluginRoot ?? ".", written);
  // Vendors differ on whether the plugin root applies to a path that starts with a dot.
  const [item] = (/^[./]/.test(written) ? [written, rooted] : [rooted, written]).flatMap(
    (path) => folder.find(path) ?? [],
  );

  const position = {
    file: found.file,
    line: found.trace.find(({ target }) => target === "source")?.line ?? found.line,
  };
  if (item?.type === "fault") return reportFault(findings, item.fault, position);
  if (written && item?.type === "directory") return item;
  const message = `The source of ${name} is not a folder in this marketplace, so it is skipped.`;
  return refuse(findings, "discovery/missing-source", position, message, "Correct its `source`.");
}

function reportRemote(remote: readonly Found<ListingFields>[], folder: Folder, findings: Findings): void {
  const [first] = remote;
  if (!first) return;
  const marketplace = first.envelope?.name ?? basename(folder.path);
  const [subject, name] =
    remote.length === 1 ? ["1 plugin", first.fields.name] : [`${remote.length} plugins`, "<name>"];
  findings.diagnostics.push({
    rule: "discovery/remote-entries",
    severity: "info",
    file: first.file,
    line: first.line,
    message: `The marketplace ${marketplace} lists ${subject} from remote sources, which discovery does not fetch.`,
    remedy: `Run: oc-agent-plugins install ${name}@${marketplace}`,
  });
}
