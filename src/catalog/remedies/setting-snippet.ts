/** The JSON that gives one plugin's setting a value, ready for the `options` of the adapter's entry. */
export function settingSnippet(plugin: string, path: readonly string[], value: unknown): string {
  return JSON.stringify(["plugins", plugin, ...path].reduceRight((inner, key) => ({ [key]: inner }), value));
}
