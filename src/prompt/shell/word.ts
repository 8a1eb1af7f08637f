import { hole, type Site, type Word } from "./syntax.ts";

/** How a word reads with its values in place, or only with those that `include` accepts. */
export function filled({ text, sites }: Word, include: (site: Site) => boolean = () => true): string {
  let next = 0;
  return text.replaceAll(hole, () => {
    const site = sites[next++];
    if (!site || !include(site)) return hole;
    return site.quoting === "words" || site.quoting === "word" ? site.value.words.join(" ") : site.value.text;
  });
}

/** A program's name, without its folder. */
export function nameOf(word: Word | undefined): string {
  const path = word ? filled(word) : "";
  return path.slice(path.lastIndexOf("/") + 1).replace(/\.exe$/i, "");
}

export function isTyped(word: Word): boolean {
  return word.sites.some((site) => site.value.origin === "typed");
}

/** Whether anything but the script's own text goes into a word. */
export function isDynamic(word: Word): boolean {
  return word.expansions !== "none" || word.sites.length > 0;
}

/** An unquoted placeholder with nothing typed leaves no word behind. */
export function vanishes({ start, end, sites }: Word): boolean {
  return sites.length === end - start && sites.every((site) => site.value.words.length === 0);
}

/** Whether a word may expand to no word at all, as `$SUDO` and `"$@"` can. */
export function mayVanish(word: Word): boolean {
  if (isTyped(word) || /\/[\w.-]+$/.test(word.text)) return false;
  return word.expansions === "unquoted" || (word.expansions === "quoted" && word.text.includes("@"));
}

/** Typed text may pick a file from a folder that the script names, but not any program on the machine. */
export function staysInFolder(file: Word): boolean {
  const [prefix = ""] = filled(file, (site) => site.value.origin !== "typed").split(hole);
  const isName = file.sites.every(({ value }) => value.origin !== "typed" || /^\w[\w.-]*$/.test(value.text));
  return isName && prefix.includes("/") && !/^\/(?:usr\/)?s?bin\//.test(prefix);
}

export function singleQuoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}
