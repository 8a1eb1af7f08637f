# yaml-language-server: $schema=../../../schemas/mapping.schema.json
extends: [prompt, skill, turn]
locate:
  default: [.]
  files: { marker: SKILL.md, nested: true }
set: { argumentStyle: zero-based, listingLimit: 1536 }
fields:
  - { from: $.shell, ignore: This format runs no injected commands. }
