import { isUtf8 } from "node:buffer";
import { accessSync, constants, existsSync, lstatSync, mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";
import type { AdapterEntry } from "../../catalog/host-config/entries.ts";
import { appendPlugin, replaceValue } from "./config-edit.ts";

const emptyConfig = '{\n  "$schema": "https://opencode.ai/config.json"\n}\n';

/** Adds an entry for `folder` to `file`, which need not exist. */
export function addEntry(file: string, folder: string): void {
  const entry = `{ "package": ${JSON.stringify(folder)}, "options": {} }`;
  rewrite(file, (text) => appendPlugin(text, entry), `add ${entry} to "plugins" yourself`);
}

/** Points an entry at `folder`, and keeps its options. */
export function repointEntry({ file, position }: AdapterEntry, folder: string): void {
  const spec = JSON.stringify(folder);
  const edit = (text: string): string | undefined => position && replaceValue(text, position.path, spec);
  rewrite(file, edit, `change the package on line ${position?.line} to ${spec} yourself`);
}

function rewrite(file: string, edit: (text: string) => string | undefined, byHand: string): void {
  const refusal = (cause: string): Error => new Error(`${file} was left as it is. ${cause}, or ${byHand}.`);
  const exists = existsSync(file);
  if (!exists && lstatSync(file, { throwIfNoEntry: false })) {
    throw refusal("It links to a file that does not exist. Create that file");
  }
  // An edit would replace each byte that is not UTF-8.
  const bytes = exists ? readFileSync(file) : Buffer.from(emptyConfig);
  if (!isUtf8(bytes)) throw refusal("It is not UTF-8 text. Save it as UTF-8");
  const edited = edit(bytes.toString());
  if (edited === undefined) throw refusal('Its "plugins" is not a list in a JSON object. Make it one');
  try {
    // Renaming over a file succeeds even when its owner made it read-only.
    if (exists) accessSync(file, constants.W_OK);
    else mkdirSync(dirname(file), { recursive: true });
    writeFileAtomic.sync(file, edited);
  } catch (error) {
    throw refusal(`It cannot be written (${(error as NodeJS.ErrnoException).code}). Make it writable`);
  }
}
