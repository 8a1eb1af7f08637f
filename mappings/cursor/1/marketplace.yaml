# yaml-language-server: $schema=../../../schemas/mapping.schema.json
extends: [marketplace]
locate:
  default: [.cursor-plugin/marketplace.json]
