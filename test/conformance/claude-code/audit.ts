import { readFileSync } from "node:fs";
import { parse } from "yaml";
import type { FormatFile } from "../../../src/generated/mapping.ts";

const file = new URL("../../../mappings/claude/2.1/format.yaml", import.meta.url);

/** The deliberate differences that the compatibility audit prints. */
export const differences: FormatFile["differences"] = parse(readFileSync(file, "utf8")).differences;
