/** Spelt as ranges, which are searched twice as fast as the Unicode category. */
const controls = /[^\t\n\r -~\xa0-\uffff]/g;

/** Text that a terminal will show and not act on. */
export function withoutControls(text: string): string {
  return text.replace(controls, "");
}

/** A description for a listing: one line, in which nothing reads as a tag. */
export function asDescription(text: string): string {
  return withoutControls(text.replace(/\s+/g, " "))
    .trim()
    .replace(/<(?= ?\/|[\p{L}_!?])/gu, "&lt;");
}
