# yaml-language-server: $schema=../../../schemas/mapping.schema.json
extends: [marketplace]
locate:
  default: [.agents/plugins/marketplace.json]
