# yaml-language-server: $schema=../../../schemas/mapping.schema.json
locate:
  default: [bin]
  syntax: none
  files: { suffixes: [""], exclude: '^\.', depth: 0 }
fields:
  - { from: stem, to: name }
