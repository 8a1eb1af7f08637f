# yaml-language-server: $schema=../../../schemas/mapping.schema.json
extends: [prompt, command, turn]
