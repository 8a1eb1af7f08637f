# yaml-language-server: $schema=../../../schemas/mapping.schema.json
locate:
  default: [commands]
  syntax: toml
  files: { suffixes: [.toml] }
schema: command.schema.json
set: { argumentStyle: whole, injection: braces, attachments: braces }
fields:
  - { from: stem, to: name }
  - { from: subfolders, to: group }
  - { from: $.prompt, to: body, expand: [plugin-root], invalid: reject }
  - { from: $.description, to: description, convert: text }
