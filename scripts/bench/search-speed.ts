import { type Searchable, SkillSearch } from "../../src/skills/search/index.ts";
import { median } from "./timing.ts";

const syllables = [..."bcdfgklmnprstvz"].flatMap((consonant) => [..."aeiou"].map((vowel) => consonant + vowel));
const vocabulary = 50_000;

/** Processor time, which others on the machine disturb less than the clock. It includes garbage collection. */
export function measureSearchSpeed(): object {
  return Object.fromEntries([1000, 10_000].map((count) => [`${count} made up`, measureAt(count)]));
}

function measureAt(count: number): object {
  const words = madeUpWords();
  const search = new SkillSearch(Array.from({ length: count }, (_, index) => madeUpSkill(index, words)));
  const requests = Array.from({ length: 200 }, () => `${words(9)} ${words(1)}x`);
  const pasted = Array.from({ length: 10_000 }, () => words(15)).join("\n");

  const first = processorTime(() => search.find(words(10), 5));
  const indexing = processorTime(() => search.find(pasted, 5));
  const finds = requests.map((request) => processorTime(() => search.find(request, 5))).sort((a, b) => a - b);
  return {
    "first search": Math.round(first),
    "whole index": Math.round(indexing),
    "warm search": median(finds),
    "its 95th percentile": finds[finds.length * 0.95],
    suggestion: median(requests.map((request) => processorTime(() => search.suggest(request)))),
    "for a 1 MB prompt": median(
      requests.slice(0, 7).map((request) => processorTime(() => search.suggest(request + pasted))),
    ),
  };
}

/** Of typical size: a description of 300 characters and a body of 7,000. */
function madeUpSkill(index: number, words: (count: number) => string): Searchable {
  const name = words(3).replaceAll(" ", "-");
  return {
    id: `plugin-${Math.floor(index / 10)}:${name}`,
    name,
    description: words(45),
    keywords: words(6).split(" "),
    body: Array.from({ length: 15 }, () => `## ${words(3)}\n\n${words(70)}.\n`).join("\n"),
  };
}

/** The same text on every run. As in a real language, a word's frequency falls with its rank, and its length grows. */
function madeUpWords(): (count: number) => string {
  const spell = (rank: number): string =>
    rank === 0 ? "" : spell(Math.floor(rank / syllables.length)) + syllables[rank % syllables.length];
  const spellings = Array.from({ length: vocabulary }, (_, rank) => `${spell(rank)}n`);
  let state = 1;
  const word = (): string | undefined => {
    state = (state * 48_271) % 0x7fff_ffff;
    return spellings[Math.floor(vocabulary ** (state / 0x7fff_ffff))];
  };
  return (count) => Array.from({ length: count }, word).join(" ");
}

function processorTime(work: () => unknown): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return Math.round((user + system) / 100) / 10;
}
