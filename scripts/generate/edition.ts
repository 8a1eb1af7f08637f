import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** A digest of all that a build is made from: code, mappings, schemas and the versions of libraries. */
export function editionOf(root: string): string {
  const sources = ["src", "scripts", "mappings", "schemas"]
    .filter((folder) => existsSync(join(root, folder)))
    .flatMap((folder) => readdirSync(join(root, folder), { recursive: true }).map((path) => join(folder, `${path}`)))
    .filter((path) => /\.(?:ts|json|yaml)$/.test(path) && !path.startsWith(join("src", "generated")));
  const hash = createHash("sha256");
  for (const path of [...sources.sort(), "package-lock.json"].filter((path) => existsSync(join(root, path)))) {
    hash.update(`${path}\0`).update(readFileSync(join(root, path)));
  }
  return hash.digest("hex");
}
