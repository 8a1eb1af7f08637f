import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Options } from "tsup";

type BundlerPlugin = NonNullable<Options["esbuildPlugins"]>[number];

const packageFolder = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const licenceFile = /^(?:licen[cs]e|copying|notice)\b/i;

/** Writes the licence of every library that has code in any bundle built with this plugin to `file`. */
export function licenceNotices(file: string): BundlerPlugin {
  const folders = new Set<string>();
  return {
    name: "licence-notices",
    setup(build) {
      build.onEnd(({ metafile }) => {
        if (!metafile) return;
        const sources = Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
        for (const folder of sources.flatMap((source) => packageFolder.exec(source) ?? [])) folders.add(folder);
        const notices = [...folders].map(noticeOf).sort();
        mkdirSync(dirname(file), { recursive: true });
        writeFileSync(file, ["This package bundles the libraries below.\n", ...notices].join(`\n${"-".repeat(80)}\n`));
      });
    },
  };
}

function noticeOf(folder: string): string {
  const read = (name: string): string => readFileSync(join(folder, name), "utf8").trim();
  const { name, version, license } = JSON.parse(read("package.json"));
  const texts = readdirSync(folder).filter((entry) => licenceFile.test(entry));
  if (texts.length === 0) throw new Error(`${name} has no licence file to ship with its code.`);
  return `${name} ${version} (${license})\n\n${texts.map(read).join("\n\n")}\n`;
}
