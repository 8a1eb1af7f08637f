# yaml-language-server: $schema=../../../schemas/mapping.schema.json
extends: [prompt, skill]
locate:
  default: [.]
  files: { marker: SKILL.md, nested: true }
set: { argumentStyle: zero-based }
