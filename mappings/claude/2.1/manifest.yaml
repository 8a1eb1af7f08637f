# yaml-language-server: $schema=../../../schemas/mapping.schema.json
extends: [manifest]
schema: plugin.schema.json
fields:
  - { from: $.defaultEnabled, to: enabled }
  - { from: $.dependencies, to: dependencies, bridge: names }
  - { from: $.skills, to: declares.skills }
  - { from: $.commands, to: declares.commands }
  - { from: $.agents, to: declares.agents }
  - { from: $.hooks, to: declares.hooks }
  - { from: $.mcpServers, to: declares.mcp }
  - { from: $.lspServers, to: declares.lsp }
  - { from: [$.outputStyles, $.experimental.outputStyles], to: declares.styles }
  - { from: $.workflows, to: declares.workflows }
  - { from: [$.themes, $.experimental.themes], to: declares.themes }
  - { from: [$.monitors, $.experimental.monitors], to: declares.monitors }
  - { from: $.channels, to: declares.channels }
  - { from: $.userConfig, to: declares.options }
  - { from: $.settings, to: declares.defaults }
  - id: display
    from: [$.displayName, $.metadata, $.category, $.tags, $.icon, $.documentationUrl, $.supportUrl, $.privacyPolicyUrl, $.termsOfServiceUrl]
    ignore: It presents the plugin in the vendor's store.
  - id: tooling
    from: [$.types, $.engines, $.experimental.evals]
    ignore: It serves the vendor's own tooling.
  - { from: $.binaries, report: warning, ignore: Nothing is downloaded for a plugin. }
