# yaml-language-server: $schema=../../../schemas/mapping.schema.json
extends: [prompt, skill]
locate:
  fallback: SKILL.md
  files: { marker: SKILL.md, depth: 1, nested: true }
fields:
  - { id: folder, from: [$.name, stem], to: name, convert: [text, { replace: '[:\\/<>*?"|]', with: "-" }] }
  # A setting's name in a text is an example for the shell, not a placeholder.
  - { from: body, to: body, expand: [plugin-root, project, separator] }
  - { from: $.description, to: description, convert: text }
