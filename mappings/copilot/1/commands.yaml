# yaml-language-server: $schema=../../../schemas/mapping.schema.json
extends: [prompt, command]
locate:
  listed: fill
set: { argumentStyle: zero-based }
