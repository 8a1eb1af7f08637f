import type { Sheet, Target, Targets } from "../../src/engine/mapping.ts";
import type { Problem } from "./reader.ts";
import type { Schemas } from "./schemas.ts";

// Rows that would lift a plugin's restriction, where they should refuse its entry.

const catalog = "catalog.schema.json";

const restrictingFields: { readonly [Name in Target]?: readonly (keyof Targets[Name])[] } = {
  AgentFields: ["tools", "deniedTools", "readonly", "steps", "manualOnly"],
  HookFields: ["matcher", "condition", "failClosed"],
  ManifestFields: ["deniedTools"],
  PromptFields: ["deniedTools", "manualOnly"],
  RestrictionFields: ["effect", "names", "server", "patterns"],
  ServerFields: ["allowedTools", "deniedTools", "approval", "toolApprovals", "disabled", "inheritedEnv"],
};

export function limitProblems(sheet: Sheet, schemas: Schemas): Problem[] {
  const restricting: readonly unknown[] = restrictingFields[sheet.target] ?? [];
  const toolFields: readonly unknown[] = schemas
    .propertiesOf(schemas.get(`${catalog}#/$defs/${sheet.target}`), catalog)
    .flatMap(([key, { $ref }]) => ($ref === "#/$defs/ToolRules" ? key : []));

  return sheet.fields.flatMap((row): Problem[] => {
    const { to, bridge, invalid = sheet.invalid } = row;
    if (toolFields.includes(to) && bridge !== "tool-rules")
      return [[row, ["to"], `${to} holds OpenCode's tools, not the vendor's. Add \`bridge: tool-rules\`.`]];
    if (restricting.includes(to) && invalid !== "reject")
      return [[row, ["to"], `${to} restricts, and dropping a bad value would lift that. Add \`invalid: reject\`.`]];
    return [];
  });
}
