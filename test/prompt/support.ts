import { renderPrompt } from "../../src/prompt/render.ts";

const session = { id: "ses_1" };

export function promptOf(body, fields = {}) {
  return {
    id: "p:c",
    name: "c",
    file: "c.md",
    line: 1,
    trace: [],
    summary: "",
    commandNames: [],
    body,
    argumentStyle: "zero-based",
    injection: "backtick",
    attachments: "mention",
    variables: { ROOT: "/my plugins/p" },
    sessionVariables: { SESSION: "session", EFFORT: "effort" },
    ...fields,
  };
}

export function render(body, typed = "", fields = {}) {
  return renderPrompt(promptOf(body, fields), { typed, session });
}

/** The prompt, with each injection shown as its commands between angle brackets. */
export function textOf(body, typed, fields) {
  const { parts } = render(body, typed, fields);
  return parts.map((part) => (typeof part === "string" ? part : `<${part.commands.join(" | ")}>`)).join("");
}

export function injectionOf(script, typed, fields) {
  return render(`\`\`\`!\n${script}\n\`\`\``, typed, fields).parts[0];
}
