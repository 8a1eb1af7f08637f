import type { Site } from "./syntax.ts";

/** Gives each value an environment variable, so that a script holds only its name. */
export class References {
  private readonly names = new Map<string, string>();

  get environment(): Record<string, string> {
    return Object.fromEntries(Array.from(this.names, ([text, name]) => [name, text]));
  }

  /** The code that yields a hole's value, and nothing else, under its quoting. */
  at({ value, quoting }: Site): string {
    switch (quoting) {
      case "words":
        // An unquoted empty variable makes no word, yet keeps the code on either side apart.
        return value.words.map((word) => `"${this.to(word)}"`).join(" ") || this.to("");
      case "word":
        return `"${this.to(value.words.join(" "))}"`;
      case "double":
        return this.to(value.text);
      case "single":
        return `'"${this.to(value.text)}"'`;
      case "escapes":
        return `'"${this.to(value.text)}"$'`;
      case "comment":
        return "";
    }
  }

  private to(text: string): string {
    const name = this.names.get(text) ?? `AGENT_PLUGINS_VALUE_${this.names.size}`;
    this.names.set(text, name);
    return `\${${name}}`;
  }
}
