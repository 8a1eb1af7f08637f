# yaml-language-server: $schema=../../../schemas/mapping.schema.json
extends: [manifest]
schema: plugin.schema.json
fields:
  - { from: $.skills, to: declares.skills }
  - { from: $.rules, to: declares.rules }
  - { from: $.agents, to: declares.agents }
  - { from: $.commands, to: declares.commands }
  - { from: $.hooks, to: declares.hooks }
  - { from: $.mcpServers, to: declares.mcp }
  - { from: $.variables, to: declares.options }
  - id: display
    from: [$.displayName, $.publisher, $.category, $.logo, $.tags, $.minClientVersions]
    ignore: It presents the plugin in the vendor's store.
