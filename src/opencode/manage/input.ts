import { isRecord, own } from "../../engine/values.ts";

/** The fields that each action takes beside `global`, and the one that is its operand. */
const actions: Readonly<
  Record<string, { readonly operand?: "source" | "name"; readonly flags?: Readonly<Record<string, string>> }>
> = {
  install: { operand: "source", flags: { name: "plugin", all: "all", ref: "ref", subdir: "subdir" } },
  list: {},
  info: { operand: "name" },
  update: { operand: "name", flags: { all: "all" } },
  enable: { operand: "name" },
  disable: { operand: "name" },
  uninstall: { operand: "name" },
  doctor: {},
};

const properties: Readonly<
  Record<string, { readonly type: "string" | "boolean"; readonly description?: string; readonly enum?: string[] }>
> = {
  action: { type: "string", enum: Object.keys(actions) },
  source: { type: "string", description: "Folder, owner/repo, Git URL or plugin@marketplace" },
  name: { type: "string" },
  all: { type: "boolean" },
  global: { type: "boolean" },
  ref: { type: "string" },
  subdir: { type: "string" },
};

export const inputSchema = { type: "object", properties, required: ["action"], additionalProperties: false } as const;

const longestValue = 500;

/** The command line for a call. No value can become a flag, so forcing and repairing are out of the model's reach. */
export function wordsOf(input: unknown): string[] {
  const { action: name, ...fields } = isRecord(input) ? input : {};
  const action = typeof name === "string" ? own(actions, name) : undefined;
  if (!action) throw new Error(`action must be one of ${Object.keys(actions).join(", ")}.`);

  const flags: string[] = [];
  const operands: string[] = [];
  for (const [key, value] of Object.entries(fields)) {
    const type = own(properties, key)?.type;
    if (!type) throw new Error(`${key} is not an input of this tool.`);
    // Some models fill in every field.
    if (value === null || value === "" || value === false) continue;
    if (typeof value !== type) throw new Error(`${key} must be a ${type}.`);
    // The user must be able to read all that they approve.
    if (String(value).length > longestValue) throw new Error(`${key} is longer than ${longestValue} characters.`);

    const flag = key === "global" ? key : own(action.flags, key);
    if (key === action.operand) operands.push(String(value));
    else if (flag) flags.push(value === true ? `--${flag}` : `--${flag}=${value}`);
    else throw new Error(`${name} takes no ${key}.`);
  }
  return [String(name), ...flags, ...(operands.some((word) => word.startsWith("-")) ? ["--"] : []), ...operands];
}
