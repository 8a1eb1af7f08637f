# yaml-language-server: $schema=../../../schemas/mapping.schema.json
extends: [prompt, skill]
locate:
  combine: add
  files: { marker: SKILL.md, depth: 6, nested: true, exclude: '^\.' }
fields:
  - { id: folder, from: [$.name, stem], to: name, convert: text }
