# yaml-language-server: $schema=../../../schemas/mapping.schema.json
locate:
  default: [workflows]
  syntax: none
  combine: replace
  files: { suffixes: [.js], depth: 0 }
fields:
  - { from: stem, to: name }
