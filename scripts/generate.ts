import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

mkdirSync("src/generated", { recursive: true });
for (const name of ["catalog", "settings"]) {
  const schema = JSON.parse(readFileSync(`schemas/${name}.schema.json`, "utf8"));
  const types = await compile(schema, name, {
    additionalProperties: false,
    unreachableDefinitions: true,
    format: false,
  });
  writeFileSync(`src/generated/${name}.ts`, types);
}
