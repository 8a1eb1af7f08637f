// Bundles src/ into dist/: the adapter as ES modules that load on demand, and the CLI and the bridge as one script each.
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build, type Options } from "tsup";
import { writeCodeCaches } from "./build/code-cache.ts";
import { licenceNotices } from "./build/licence-notices.ts";

// Bundled CommonJS libraries expect `require`.
const banner = {
  js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
};

const shared: Options = {
  config: false,
  target: "node20.19",
  silent: true,
  removeNodeProtocol: false,
  shims: true,
  esbuildPlugins: [licenceNotices("dist/THIRD-PARTY-NOTICES.txt")],
  esbuildOptions(options) {
    // jsonc-parser's `main` is a UMD file whose imports no bundler can follow.
    options.mainFields = ["module", "main"];
  },
};

rmSync("dist", { recursive: true, force: true });
await Promise.all([
  build({
    ...shared,
    entry: { index: "src/opencode/index.ts" },
    format: "esm",
    splitting: true,
    external: ["@opencode/plugin"],
    banner,
  }),
  build({
    ...shared,
    entry: { cli: "src/cli/bin.ts", main: "src/cli/main.ts" },
    format: "cjs",
    minifyWhitespace: true,
  }),
  build({ ...shared, entry: { bridge: "src/bridge/main.ts" }, format: "esm", splitting: false, minify: true, banner }),
]);
copyFileSync("src/generated/settings.schema.json", "dist/settings.schema.json");
writeFileSync("dist/main.cjs", inAscii(readFileSync("dist/main.cjs", "utf8")));
await writeCodeCaches("dist");

/** The CLI then starts without decoding its code. The bundler escapes strings, which leaves regular expressions. */
function inAscii(code: string): string {
  return code.replace(/[\x80-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
