# yaml-language-server: $schema=../../../schemas/mapping.schema.json
locate:
  default: [output-styles]
  syntax: markdown
  combine: replace
  listed: add
  files: { suffixes: [.md] }
schema: style.schema.json
fields:
  - { from: [$.name, stem], to: name, convert: text }
  - { from: body, to: body }
  - { from: $.description, to: description, convert: text }
  - { from: $.keep-coding-instructions, to: keepsCodingInstructions, convert: flag }
  - { from: $.force-for-plugin, to: forced, convert: flag }
