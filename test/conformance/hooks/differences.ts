import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import { cleanEnvironment } from "../../../scripts/host/environment.ts";

const identifiers = /(?:^|\.)(?:session_id|prompt_id|turn_id|tool_use_id|agent_id|agentId|CLAUDE_CODE_SESSION_ID)$/;
const places = /(?:transcript_path|PLUGIN_DATA|ENV_FILE)$/;
/** What the tests, the shell or OpenCode's own start put in the environment. */
const inherited = new RegExp(
  `^(?:${Object.keys(cleanEnvironment("")).join("|")}|_|SHLVL|OLDPWD|no_proxy|NO_PROXY|OPENCODE_DB|ANTHROPIC_.*|.*DISABLE_.*|__CF_.*)$`,
);

/** The events of a run, such as `PreToolUse Bash`. */
export function eventsOf({ records }) {
  return records.map(({ stdin }) => [stdin.hook_event_name, stdin.tool_name].filter(Boolean).join(" "));
}

/** One line for each field that differs between two runs of the same events: `<event>: <field> <how>`. */
export function differences(theirs, ours) {
  const [theirFields, ourFields] = [fieldsOf(theirs), fieldsOf(ours)];
  const lines = eventsOf(theirs).flatMap((event, index) => {
    const [expected, actual] = [theirFields[index], ourFields[index]];
    return Object.keys({ ...expected, ...actual })
      .filter((field) => expected[field] !== actual[field])
      .map((field) => {
        if (!(field in actual)) return `${event}: ${field} is missing`;
        return `${event}: ${field} is ${field in expected ? `${actual[field]}, not ${expected[field]}` : "extra"}`;
      });
  });
  return [...new Set(lines)];
}

function fieldsOf({ records, directory }) {
  // An identifier stands for its rank, so the same fields must share one in both runs.
  const seen = [];
  function comparable(field, value) {
    if (identifiers.test(field) && typeof value === "string") {
      if (!seen.includes(value)) seen.push(value);
      return `<id ${seen.indexOf(value)}>`;
    }
    if (places.test(field) && isAbsolute(value)) return "<path>";
    if (field.endsWith("PLUGIN_ROOT") && existsSync(`${value}/hooks/hooks.json`)) return "<plugin>";
    if (field === "duration_ms" || field === "model") return `<${typeof value}>`;
    return JSON.stringify(value)
      .replaceAll(directory, "<project>")
      .replace(/Wall time: [\d.]+/, "Wall time: <number>");
  }
  return records.map(({ stdin, env, directory }) => {
    const own = Object.fromEntries(Object.entries(env).filter(([name]) => !inherited.test(name)));
    const leaves = leavesOf({ ...stdin, env: own, directory }).sort(([a], [b]) => a.localeCompare(b));
    return Object.fromEntries(leaves.map(([field, value]) => [field, comparable(field, value)]));
  });
}

function leavesOf(value, path = []) {
  const children = value && typeof value === "object" ? Object.entries(value) : [];
  if (children.length === 0) return [[path.join("."), value]];
  return children.flatMap(([key, child]) => leavesOf(child, [...path, key]));
}
