import { stopwords } from "@orama/stopwords/english";
import { stem } from "porter2";

// A token keeps the punctuation that belongs to it: `next.js`, `real-time`, `don't`, `c++`, `c#`.
const token = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:[-._'’][\p{L}\p{N}][\p{L}\p{N}\p{M}]*)*(?:\+\+|#)?/gu;
const plainWord = /^[A-Za-z][a-z]*$/;
const accents = /[\u0300-\u036f]/g;
const contraction = /'(?:s|re|ve|ll|d|m)$/i;
const punctuation = /[-._']/;
const respelledEnding = /(?:(?<=^.)ie|[eiy]|(?<=b)l)$/;
const hump = /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u;
const unspaced = /([\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]+)/u;

// "Don't" is as often typed without its apostrophe.
const fillers = new Set(["", "a", ...stopwords, ...stopwords.map((filler) => filler.replace("n't", "nt"))]);

/** Anything longer is a hash or encoded data. */
const longestWord = 40;

/** Characters read at each end of a request. What lies between is pasted material. */
const requestEnd = 500;

/** What a request asks about, with one word for each stem. */
export function requestWords(request: string): string[] {
  const ends =
    request.length > 2 * requestEnd ? `${request.slice(0, requestEnd)} ${request.slice(-requestEnd)}` : request;
  return [...new Map(wordsIn(ends).map((word) => [stem(word), word])).values()];
}

export function wordsIn(text: string): string[] {
  return (text.match(token) ?? []).flatMap(wordsOf);
}

/** What every word of a stem starts with. Stemming respells some endings: `hoping` gives `hope`, and `dying` `die`. */
export function rootOf(stem: string): string {
  return stem.replace(respelledEnding, "") || stem;
}

/** The words that a token can be found by, without case or accents: `Next.js` gives `nextjs`, `next` and `js`. */
function wordsOf(token: string): string[] {
  const words = plainWord.test(token) ? [token.toLowerCase()] : takeApart(token);
  return words.filter((word) => word.length <= longestWord && !fillers.has(word));
}

function takeApart(token: string): string[] {
  const plain = token.normalize("NFKD").replace(accents, "").normalize().replaceAll("’", "'");
  return [...new Set(plain.split(unspaced).flatMap((run, index) => (index % 2 ? pairsOf(run) : partsOf(run))))];
}

function partsOf(compound: string): string[] {
  if (fillers.has(compound.toLowerCase())) return [];
  const parts = compound.replace(contraction, "").split(punctuation);
  return [parts.join(""), ...parts, ...parts.flatMap((part) => part.split(hump))].map((part) => part.toLowerCase());
}

/** Where no space marks a word's end, any two neighbours may be one. */
function pairsOf(run: string): string[] {
  const characters = [...run];
  return characters.length === 1 ? characters : characters.slice(1).map((second, index) => characters[index] + second);
}
