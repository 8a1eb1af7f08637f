import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect, test } from "vitest";
import { anchorOf } from "../../scripts/generate/markdown.ts";
import { checkout } from "../../scripts/host/checkout.ts";

const pagesIn = (folder) =>
  readdirSync(join(checkout, folder)).flatMap((name) => (name.endsWith(".md") ? join(folder, name) : []));
const prose = (file) => readFileSync(file, "utf8").replace(/```[\s\S]*?```/g, "");

test.each([".", "docs", "docs/compatibility"].flatMap(pagesIn))("every link of %s leads somewhere", (page) => {
  const file = join(checkout, page);
  const links = [...prose(file).matchAll(/\]\((?!https:)([^)#\s]*)(?:#([^)]+))?\)/g)];
  const broken = links.filter(([, path, anchor]) => {
    const target = path ? resolve(dirname(file), path) : file;
    if (!existsSync(target) || !anchor) return !existsSync(target);
    return ![...prose(target).matchAll(/^#+ (.+)/gm)].some(([, heading]) => anchorOf(heading) === anchor);
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
