# yaml-language-server: $schema=../../../schemas/mapping.schema.json
extends: [manifest]
schema: plugin.schema.json
fields:
  - { from: $.skills, to: declares.skills }
  - { from: $.commands, to: declares.commands }
  - { from: $.agents, to: declares.agents }
  - { from: $.rules, to: declares.rules }
  - { from: $.hooks, to: declares.hooks }
  - { from: $.mcpServers, to: declares.mcp }
  - { from: $.lspServers, to: declares.lsp }
  - { id: display, from: [$.category, $.tags], ignore: It presents the plugin in the vendor's store. }
  - from: $.extensions
    reject: field
    message: Its extensions do not run, since they are code for another tool's API.
    remedy: Port them to an OpenCode plugin.
