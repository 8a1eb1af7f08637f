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

/** The index of the first word that is neither an option nor the value of one of the `valued` short options. */
export function firstOperand(args: readonly Word[], valued: string): number {
  let at = 0;
  for (let text = args[0]?.text; text && /^[-+]./.test(text); text = args[at]?.text) {
    if (text === "--") return at + 1;
    const takesValue =
      /^[-+][A-Za-z]+$/.test(text) && [...text].findIndex((c) => valued.includes(c)) === text.length - 1;
    at += takesValue ? 2 : 1;
  }
  return at;
}

export function singleQuoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}
