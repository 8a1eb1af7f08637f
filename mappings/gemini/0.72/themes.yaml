# yaml-language-server: $schema=../../../schemas/mapping.schema.json
locate:
  syntax: json
schema: theme.schema.json
unknown: ignore
fields:
  - { from: $.name, to: name }
