# yaml-language-server: $schema=../../../schemas/mapping.schema.json
extends: [prompt, command, turn]
locate:
  listed: fill
  files: { suffixes: [.md, .mdc, .markdown, .txt] }
