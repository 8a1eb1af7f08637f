# yaml-language-server: $schema=../../../schemas/mapping.schema.json
locate:
  default: [GEMINI.md]
  syntax: text
  combine: replace
set: { always: true, imports: true }
fields:
  - { from: stem, to: name }
  - { from: body, to: body, expand: [plugin-root] }
