# yaml-language-server: $schema=../../../schemas/mapping.schema.json
extends: [prompt, skill]
locate:
  combine: replace
  listed: fill
  files: { marker: SKILL.md }
