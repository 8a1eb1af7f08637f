# yaml-language-server: $schema=../../../schemas/mapping.schema.json
locate:
  default: [rules]
  syntax: markdown
  combine: replace
  listed: fill
  files: { suffixes: [.mdc, .md, .markdown] }
schema: rule.schema.json
fields:
  - { from: stem, to: name }
  - { from: body, to: body, expand: [plugin-root, option] }
  - { from: $.description, to: description, convert: text, expand: [option] }
  - { from: $.globs, to: globs, convert: { list: commas } }
  - { from: $.alwaysApply, to: always, convert: flag }
