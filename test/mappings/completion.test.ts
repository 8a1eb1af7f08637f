import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { Schemas } from "../../scripts/generate/schemas.ts";
import { checkout } from "../../scripts/host/checkout.ts";

const schemas = new Schemas(join(checkout, "schemas"));
const files = ["mappings", "test/samples"].flatMap((folder) =>
  readdirSync(join(checkout, folder), { recursive: true })
    .filter((name) => name.endsWith(".yaml"))
    .map((name) => posix.join(folder, name.replaceAll("\\", "/"))),
);

test.each(files)("the first line of %s leads an editor to a schema that accepts it", (file) => {
  const text = readFileSync(join(checkout, file), "utf8");
  const comment = /^# yaml-language-server: \$schema=(\S+)/;
  expect(text.split("\n")[0]).toMatch(comment);
  const reference = posix.relative("schemas", posix.join(posix.dirname(file), comment.exec(text)[1]));
  const validator = schemas.validatorOf(reference);
  expect(validator, `schemas/${reference}`).toBeDefined();
  expect(validator(parse(text)) ? [] : validator.errors.map(({ instancePath }) => instancePath)).toEqual([]);
});

function undescribed(schema, path) {
  if (typeof schema !== "object" || schema === null) return [];
  const bare = Object.entries(schema.properties ?? {}).filter(([, property]) => !property.description);
  const { properties = {}, ...keywords } = schema;
  return [
    ...bare.map(([key]) => `${path}/${key}`),
    ...[properties, keywords].flatMap(Object.entries).flatMap(([key, inner]) => undescribed(inner, `${path}/${key}`)),
  ];
}

test.each(["mapping", "dialect", "samples"])("every key of the %s grammar has a description", (name) => {
  const { $defs: { Facts: _, Verdict: __, ...written } = {}, ...top } = schemas.get(`${name}.schema.json`);
  expect(undescribed({ ...top, ...written }, "#")).toEqual([]);
});
