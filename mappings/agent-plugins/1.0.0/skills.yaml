# yaml-language-server: $schema=../../../schemas/mapping.schema.json
extends: [prompt, skill]
locate:
  files: { marker: SKILL.md, depth: 1, self: false }
schema: skill.schema.json
strict: true
invalid: reject
unknown: warning
fields:
  - { from: body, to: body }
  - { from: $.allowed-tools, ignore: "It pre-approves tools, which is left to the user's own rules." }
  - { from: $.argument-hint, to: argumentHint, convert: text, invalid: drop }
rules:
  - id: name-of-folder
    when: { all: [{ path: $.name, present: true }, { not: { path: $.name, sameAs: stem } }] }
    reject: entry
    message: "`name` differs from the name of its folder, so the skill is refused."
    remedy: Make the two the same.
  - id: vendor-keys
    when: { path: [$.argument-hint, $.disable-model-invocation, $.disallowed-tools, $.user-invocable], present: true }
    message: Its frontmatter has keys outside the Agent Skills specification, which are honoured here.
    remedy: Expect other hosts to ignore them.
