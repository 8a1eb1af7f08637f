# yaml-language-server: $schema=../../../schemas/mapping.schema.json
title: Codex
priority: 30
manifest:
  paths: [.codex-plugin/plugin.json]
namespace: com.openai
variables:
  plugin-root: [PLUGIN_ROOT, CLAUDE_PLUGIN_ROOT]
  plugin-data: [PLUGIN_DATA, CLAUDE_PLUGIN_DATA]
  environment: ["*"]
differences:
  - topic: Placeholders
    vendor: Nothing expands in MCP entries or bodies.
    here: The plugin's root and data variables expand in both, and environment variables in MCP entries.
  - topic: Declared skills and servers
    vendor: A declared path replaces the default.
    here: It adds to the default.
  - topic: Commands and agents
    vendor: Some commands become skills, and agents are not read.
    here: Markdown in commands/ and agents/ loads as commands and agents. Commands follow OpenCode's argument rules.
  - topic: A server's working directory
    vendor: "`cwd` may leave the plugin."
    here: A `cwd` outside the plugin or its data directory refuses the server.
  - topic: A server's environment
    vendor: A server sees a small base set, plus `env` and `env_vars`.
    here: It inherits OpenCode's environment, as every local server does, unless it has `env_vars`.
  - topic: Approval modes that go by a tool's annotations
    vendor: "`writes` asks unless a tool is marked read-only, and `auto` asks unless it is marked harmless."
    here: OpenCode does not pass annotations on. `writes` asks for every tool, and `auto` leaves it to OpenCode's permissions.
  - topic: A fault in `config.toml`
    vendor: The program does not start.
    here: A bad value switches off what it is about, and a file that cannot be parsed leaves all its plugins off.
  - topic: A user's `approve` or `auto` for an installed plugin's server
    vendor: It lifts the prompt that the plugin asks for.
    here: The prompt stays.
