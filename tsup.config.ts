import { copyFile } from "node:fs/promises";
import { basename } from "node:path";
import { defineConfig } from "tsup";
import { licenceNotices } from "./scripts/build/licence-notices.ts";

export default defineConfig({
  entry: { index: "src/opencode/index.ts", cli: "src/cli/main.ts" },
  format: "esm",
  target: "node20.19",
  splitting: true,
  clean: true,
  silent: true,
  removeNodeProtocol: false,
  external: ["@opencode/plugin"],
  // Bundled CommonJS libraries expect `require` and `__filename`.
  shims: true,
  banner: {
    js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
  },
  esbuildOptions(options) {
    // jsonc-parser's `main` is a UMD file whose imports no bundler can follow.
    options.mainFields = ["module", "main"];
  },
  esbuildPlugins: [licenceNotices("dist/THIRD-PARTY-NOTICES.txt")],
  plugins: [
    {
      name: "executable",
      renderChunk(code, chunk) {
        if (basename(chunk.path) !== "cli.js") return;
        chunk.mode = 0o755;
        return { code: `#!/usr/bin/env node\n${code}` };
      },
    },
  ],
  onSuccess: () => copyFile("src/generated/settings.schema.json", "dist/settings.schema.json"),
});
