# yaml-language-server: $schema=../../../schemas/mapping.schema.json
extends: [manifest]
schema: extension.schema.json
fields:
  - { from: $.mcpServers, to: declares.mcp }
  - { from: $.contextFileName, to: declares.rules }
  - { from: $.settings, to: declares.options }
  - { from: $.themes, to: declares.themes }
  - { from: $.excludeTools, to: deniedTools, convert: { list: commas }, invalid: reject }
  - { from: $.migratedTo, report: info, ignore: It names the extension's new home. Install it from there to follow it. }
  - { from: $.plan, ignore: It says where the vendor saves plans. }
