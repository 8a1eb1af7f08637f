# yaml-language-server: $schema=../../../schemas/mapping.schema.json
locate:
  default: [rules]
  syntax: markdown
  combine: replace
  listed: fill
  files: { suffixes: [.mdc, .instructions.md, .md] }
schema: rule.schema.json
fields:
  - { from: stem, to: name }
  - { from: body, to: body, expand: [plugin-root] }
  - { from: $.description, to: description, convert: text }
  - { from: [$.globs, $.applyTo], to: globs, convert: { list: commas } }
  - { from: $.alwaysApply, to: always, convert: flag }
