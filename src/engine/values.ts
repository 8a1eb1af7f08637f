export type KeyPath = readonly (string | number)[];

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Reads a key that a plugin chose, which may be `constructor` or `__proto__`. */
export function own<Value>(record: Readonly<Record<string, Value>> | undefined, key: string): Value | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}

export function asList<Item>(value: Item | readonly Item[] | undefined): readonly Item[] {
  if (value === undefined) return [];
  return Array.isArray(value) ? value : [value as Item];
}

export function mapValues<From, To>(
  record: Readonly<Record<string, From>>,
  change: (value: From, key: string) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));
}

/** A copy with every string changed, at any depth. Keys stay as they are. */
export function mapStrings<Value>(value: Value, change: (text: string) => string): Value {
  if (typeof value === "string") return change(value) as Value;
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change)) as Value;
  return isRecord(value) ? (mapValues(value, (item) => mapStrings(item, change)) as Value) : value;
}

/** Drops the keys whose value is undefined. */
export function compact<Value extends object>(value: Value): Value {
  return Object.fromEntries(Object.entries(value).filter(([, item]) => item !== undefined)) as Value;
}

/** Writes, or with `undefined` removes, the field at a mapping's dotted target. */
export function writeTarget(fields: Record<string, unknown>, target: string, value: unknown): void {
  const dot = target.indexOf(".");
  if (dot >= 0) {
    const head = target.slice(0, dot);
    const inner = isRecord(fields[head]) ? { ...fields[head] } : {};
    writeTarget(inner, target.slice(dot + 1), value);
    writeTarget(fields, head, Object.keys(inner).length > 0 ? inner : undefined);
  } else if (value === undefined) delete fields[target];
  else fields[target] = value;
}

export function readTarget(fields: object, target: string): unknown {
  return target.split(".").reduce<unknown>((value, key) => (isRecord(value) ? value[key] : undefined), fields);
}
