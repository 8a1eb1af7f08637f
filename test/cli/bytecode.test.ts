import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { checkout } from "../../scripts/host/checkout.ts";
import { codeCaches, loadBundle } from "../../src/cli/bundle.ts";
import { tempDir } from "../support/files.ts";

/** V8 gives a verdict only on bytecode that it was offered. */
const isOffered = (codeCache) => loadBundle(join(checkout, "dist"), codeCache).script.cachedDataRejected !== undefined;

test.each(Object.values(codeCaches))("the Node that built the CLI gets %s", (codeCache) => {
  expect(isOffered(codeCache)).toBe(true);
});

// Node 20.19.6 accepts the bytecode of 20.20.2, and dies of a segmentation fault.
test.each([
  ["version", () => "v20.19.99"],
  ["platform", () => "aix"],
  ["arch", () => "s390x"],
  ["execPath", () => join(tempDir({ node: "Another maker's build" }), "node")],
])("a Node with another %s gets no bytecode", (key, other) => {
  const real = Object.getOwnPropertyDescriptor(process, key);
  onTestFinished(() => void Object.defineProperty(process, key, real));
  Object.defineProperty(process, key, { value: other() });
  expect(isOffered(codeCaches.light)).toBe(false);
});
