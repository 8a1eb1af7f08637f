import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Ajv2020 } from "ajv/dist/2020.js";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { manifests, serverFiles } from "./schema-documents.ts";
import { verdicts } from "./schema-verdicts.ts";

const ours = fileURLToPath(new URL("../../../schemas/agent-plugins/1.0.0", import.meta.url));
/** A folder with the standard's own plugin.schema.json and mcp.schema.json, which this repository does not carry. */
const official = process.env.AGENT_PLUGINS_SCHEMAS;
const numRuns = Number(process.env.AGENT_PLUGINS_SCHEMA_RUNS ?? 20_000);

const validatorIn = (folder: string, name: string) =>
  new Ajv2020({ strict: false }).compile(JSON.parse(readFileSync(join(folder, `${name}.schema.json`), "utf8")));

describe.each([
  ["plugin", manifests],
  ["mcp", serverFiles],
])("%s.schema.json", (name, documents) => {
  const validate = validatorIn(ours, name);
  const { accepted, refused } = verdicts[name];

  test("accepts what the official schema accepts", () => {
    expect(accepted.filter((document) => !validate(document))).toEqual([]);
  });

  test("refuses what the official schema refuses", () => {
    expect(refused.filter((document) => validate(document))).toEqual([]);
  });

  describe.runIf(official)("beside the official schema", () => {
    test("the recorded verdicts are its own", () => {
      const judge = validatorIn(official, name);
      expect([...accepted, ...refused].filter((document) => judge(document))).toEqual(accepted);
    });

    test("generated documents get the same verdict", { timeout: 0 }, () => {
      const judge = validatorIn(official, name);
      let valid = 0;
      const agree = fc.property(documents, (document) => {
        const verdict = judge(document);
        valid += Number(verdict);
        return validate(document) === verdict;
      });
      fc.assert(agree, { seed: 1, numRuns });
      // Agreement shows little unless both verdicts are common.
      expect(Math.min(valid, numRuns - valid)).toBeGreaterThan(numRuns / 5);
    });
  });
});
