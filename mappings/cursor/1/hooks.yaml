# yaml-language-server: $schema=../../../schemas/mapping.schema.json
extends: [hook]
locate:
  listed: fill
schema: hook.schema.json
fields:
  - { from: $.failClosed, to: failClosed }
  - { from: $.loop_limit, to: loopLimit }
