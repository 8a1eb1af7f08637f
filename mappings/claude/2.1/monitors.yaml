# yaml-language-server: $schema=../../../schemas/mapping.schema.json
locate:
  default: [monitors/monitors.json]
  syntax: json
  combine: replace
schema: monitor.schema.json
invalid: reject
fields:
  - { from: $.name, to: name }
  - { from: $.command, to: command }
  - { from: $.description, to: description }
  - { from: $.when, to: when }
