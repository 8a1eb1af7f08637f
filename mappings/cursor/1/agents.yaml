# yaml-language-server: $schema=../../../schemas/mapping.schema.json
extends: [agent]
locate:
  listed: fill
  files: { suffixes: [.md, .mdc, .markdown] }
