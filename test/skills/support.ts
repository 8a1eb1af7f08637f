import { markdown, named } from "../opencode/plugins.ts";
import { executable, symlink, type Tree } from "../support/files.ts";

export const skillTools = ["get_available_skills", "read_skill_file", "run_skill_script"];

export function skill(description: string, body = "Body.", more = ""): string {
  return markdown(`description: ${description}${more}`, body);
}

export const manual = "\ndisable-model-invocation: true";

/** A plugin whose listing takes about 300 characters for each of `count` dull skills. */
export function bulky(name: string, count: number, files: Tree = {}) {
  const filler = Array.from({ length: count }, (_, n) => [
    `skills/s${n}/SKILL.md`,
    skill(`Lorem${n} `.padEnd(200, "x")),
  ]);
  return named(name, { ...Object.fromEntries(filler), ...files });
}

export const helm = skill("Write Kubernetes Helm charts and debug Helm chart templates", "Mind the values file.");

/** The plugin `kit`, whose skill `tool` has every kind of file. */
export const kit = named("kit", {
  "secret.txt": "OUTSIDE",
  "skills/tool/SKILL.md": skill("Convert spreadsheets", "Use ${CLAUDE_PLUGIN_ROOT}."),
  "skills/tool/docs/my notes é.md": "\uFEFFFirst\r\n\tSecond\n",
  "skills/tool/escapes.txt": "a\x1b[2Jb",
  "skills/tool/.env": "KEY=HIDDEN",
  "skills/tool/inside": symlink("docs/my notes é.md"),
  "skills/tool/outside": symlink("../../secret.txt"),
  "skills/tool/up": symlink("../.."),
  "skills/tool/image.png": new Uint8Array([137, 80, 0, 255]),
  "skills/tool/big.txt": "x".repeat(300_000),
  "skills/tool/plain.sh": "#!/bin/sh\ntouch ran",
  "skills/tool/bin/args": executable('#!/bin/sh\nprintf "[%s]\\n" "$@"'),
  "skills/tool/bin/touch": executable("#!/bin/sh\ntouch ran"),
  "skills/tool/bin/fail": executable("#!/bin/sh\necho out; echo err >&2; exit 3"),
  "skills/tool/bin/hang": executable("#!/bin/sh\necho started; echo $$ > pid; exec sleep 600"),
  "skills/tool/bin/flood": executable("#!/bin/sh\nexec yes flood"),
  "skills/tool/bin/crlf": executable("#!/bin/sh\r\necho hi\r\n"),
  "skills/tool/bin/env": executable('#!/bin/sh\necho "$PWD|$OPENCODE_PASSWORD|$OPENCODE_SESSION_ID"'),
});

export const unreadable = [
  ["../../secret.txt", "leads outside the folder of kit:tool"],
  ["/etc/hostname", "leads outside the folder of kit:tool"],
  ["outside", "leads outside the folder of kit:tool"],
  ["up/secret.txt", "leads outside the folder of kit:tool"],
  ["image.png", "is binary"],
  ["big.txt", "the limit is 256 KiB"],
  ["docs", "is a folder"],
  ["missing.md", "docs/my notes é.md"],
];

export const hostileArguments = ["a b", "$(touch ran)", "; touch ran", "`touch ran`", "*", "it's", "", "--json"];
export const echoed = hostileArguments.map((arg) => `[${arg}]`).join("\n");
