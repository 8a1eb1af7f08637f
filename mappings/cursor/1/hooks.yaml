# yaml-language-server: $schema=../../../schemas/mapping.schema.json
extends: [hook]
locate:
  listed: fill
schema: hook.schema.json
fields:
  # The borrowed events have it, and a hook that allows must not lose its condition.
  - { from: $.if, to: condition, convert: text, bridge: tool-rules }
  - { from: $.failClosed, to: failClosed }
  - { from: $.loop_limit, to: loopLimit }
