# yaml-language-server: $schema=../../../schemas/mapping.schema.json
extends: [marketplace]
locate:
  default: [.claude-plugin/marketplace.json]
