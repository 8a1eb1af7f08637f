import { fieldName } from "../../src/engine/select.ts";
import { asList } from "../../src/engine/values.ts";
import type { DialectFile, EventContract } from "../../src/generated/dialect.ts";
import { pathsOf } from "./dialects.ts";
import { codes, section } from "./markdown.ts";

export function dialectSection(dialect: DialectFile): string[] {
  const { borrows, events = {}, replies = {}, tools = {}, payload = {}, environment = {}, mcp } = dialect;
  const borrowed =
    borrows && `Events that are not listed here run [as in the ${borrows} format](${borrows}.md#hook-events).`;
  if (Object.keys(events).length === 0) return borrowed ? ["## Hook events", borrowed] : [];

  const policy = [
    `Every event sends ${codes(Object.keys(payload))}. A process gets ${codes(Object.keys(environment))}.`,
    failurePolicy(dialect),
    `The default timeout is ${seconds(dialect.timeout)}, and stop hooks may continue a turn ${dialect.stopLimit} times${dialect.toolsResetStopLimit ? " in a row without a tool call" : ""}.`,
    borrowed,
  ];
  const eventRow = ([name, event]: [string, EventContract]): string[] => {
    const { at, unsupported, differs, reads = [], plainText, timeout } = event;
    if (unsupported) return [codes([name]), `**Does not run.** ${unsupported}`, "", ""];
    const read = ["always", ...reads].flatMap((reply) => Object.values(replies[reply] ?? {}).flatMap(pathsOf));
    return [
      codes([name]),
      `${differs ? "Approximate" : "Exact"}, at ${asList(at).join(", ")}. ${differs ?? ""}${timeout ? ` Timeout ${seconds(timeout)}.` : ""}`.trim(),
      codes(Object.keys(event.payload ?? {})),
      [
        codes([...new Set(read.map((path) => fieldName(path).replace(/^\w+\./, "")))]),
        plainText && `plain text (${plainText})`,
      ]
        .filter(Boolean)
        .join(", "),
    ];
  };
  return [
    "## Hook events",
    policy.filter(Boolean).join(" "),
    ...section("### Events", ["Event", "Fidelity", "Also sends", "Reads"], Object.entries(events).map(eventRow)),
    ...section(
      "### Tools as hooks see them",
      ["OpenCode's", "Name", "Input"],
      [
        ...Object.entries(tools).map(([id, { name, aliases = [], input }]) => [
          codes([id]),
          codes([name, ...aliases]),
          input ? codes(Object.keys(input)) : "as it is",
        ]),
        ...(mcp ? [["MCP tools", codes(mcp.names), "as it is"]] : []),
      ],
    ),
  ];
}

function seconds(milliseconds = 0): string {
  return `${milliseconds / 1000} s`;
}

function failurePolicy({ blockingStatus, blocksAbove, events = {} }: DialectFile): string {
  const strict = Object.keys(events).filter((name) => events[name]?.blockingStatus === "any");
  return [
    blockingStatus !== undefined && `Exit status ${blockingStatus} denies.`,
    blocksAbove && "So does a higher one, if the hook printed text that is no reply.",
    strict.length > 0 && `Every status but 0 denies in ${codes(strict)}.`,
    "Any other failure lets the action go ahead unless the hook says otherwise.",
  ]
    .filter(Boolean)
    .join(" ");
}
