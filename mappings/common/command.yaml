# yaml-language-server: $schema=../../schemas/mapping.schema.json
locate:
  default: [commands]
  syntax: markdown
  combine: replace
  files: { marker: SKILL.md, suffixes: [.md] }
set: { argumentStyle: one-based }
fields:
  - { id: file, from: [key, stem], to: name }
  - { from: subfolders, to: group }
  - { from: body, to: body, expand: [plugin-root, plugin-data, project, session, effort, option] }
