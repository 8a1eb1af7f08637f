# yaml-language-server: $schema=../../../schemas/mapping.schema.json
extends: [marketplace]
locate:
  default: [.github/plugin/marketplace.json, .plugin/marketplace.json]
