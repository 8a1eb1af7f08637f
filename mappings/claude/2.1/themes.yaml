# yaml-language-server: $schema=../../../schemas/mapping.schema.json
locate:
  default: [themes]
  syntax: none
  combine: replace
  listed: add
  files: { suffixes: [.json], depth: 0 }
fields:
  - { from: stem, to: name }
