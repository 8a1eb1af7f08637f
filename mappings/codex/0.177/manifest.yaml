# yaml-language-server: $schema=../../../schemas/mapping.schema.json
extends: [manifest]
schema: plugin.schema.json
fields:
  - { from: $.skills, to: declares.skills }
  - { from: $.commands, to: declares.commands }
  - { from: $.agents, to: declares.agents }
  - { from: $.mcpServers, to: declares.mcp }
  - { from: $.hooks, to: declares.hooks }
  - { from: $.apps, to: declares.apps }
  - { from: $.interface, ignore: It presents the plugin in the vendor's store. }
