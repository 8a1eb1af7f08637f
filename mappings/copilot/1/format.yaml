# yaml-language-server: $schema=../../../schemas/mapping.schema.json
title: GitHub Copilot CLI
priority: 60
manifest:
  paths: [.plugin/plugin.json, .github/plugin/plugin.json]
  lastResort: [plugin.json]
namespace: com.github.copilot
variables:
  plugin-root: [PLUGIN_ROOT, COPILOT_PLUGIN_ROOT, CLAUDE_PLUGIN_ROOT]
  plugin-data: [COPILOT_PLUGIN_DATA, CLAUDE_PLUGIN_DATA]
  environment: ["*"]
differences:
  - topic: A root plugin.json without the Agent Plugins `$schema`
    vendor: It is this format's manifest.
    here: It is, when the folder has no other manifest and either a Copilot marketplace lists it or the `agent-plugins` format is off.
  - topic: A marketplace.json at a repository's root
    vendor: It is a marketplace.
    here: Only those in `.github/plugin/` and `.plugin/` are.
  - topic: Commands and the model
    vendor: A command is also a skill that the model can load.
    here: A command is a slash command only.
  - topic: Rules
    vendor: Only `.mdc` files with a description and `alwaysApply` have an effect.
    here: Other rules load too, as skills that their globs switch on.
  - topic: Placeholders
    vendor: They expand in MCP entries and hooks.
    here: The plugin's root and data variables expand in bodies too. Of variables without braces, only those in upper case expand.
  - topic: A server's relative `cwd`
    vendor: It starts from the session's directory.
    here: It starts from the plugin's root, and must stay inside it.
  - topic: Plugins that the vendor's program has installed
    vendor: They load from `~/.copilot/installed-plugins`.
    here: Add a marketplace's folder there to `discovery.paths`. The vendor's switches are not read.
