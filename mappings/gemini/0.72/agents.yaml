# yaml-language-server: $schema=../../../schemas/mapping.schema.json
extends: [agent]
locate:
  files: { suffixes: [.md], depth: 0, exclude: ^_ }
schema: agent.schema.json
fields:
  - { from: body, to: body, expand: [plugin-root, project, separator] }
  - { from: $.description, to: description, convert: text }
  - { id: maxTurns, from: [$.max_turns, $.maxTurns], to: steps, convert: { scale: 1 }, invalid: reject }
  - { from: $.kind, ignore: A local agent is a subagent. }
  - { from: $.display_name, ignore: OpenCode shows an agent by its id. }
  - { from: $.temperature, report: info, ignore: Sampling comes with the model's settings in OpenCode. }
  - { from: $.timeout_mins, report: info, ignore: OpenCode ends a subagent by its steps and not by the clock. }
  - { id: not-for-plugins, from: [$.permissionMode, $.hooks, $.allowed-tools], report: warning, ignore: The vendor has no such field. }
  - from: $.disallowedTools
    reject: entry
    message: This agent denies tools by another format's field, whose names this format cannot read.
    remedy: List what it may use in `tools`.
  - from: [$.mcp_servers, $.mcpServers]
    reject: field
    message: Its own MCP servers do not start, since OpenCode has no servers for one agent alone.
    remedy: Move them to the manifest's `mcpServers`.
rules:
  - id: remote
    when: { not: { all: [{ not: { path: $.kind, equals: remote } }, { path: $.agent_card_url, present: false }, { path: $.agent_card_json, present: false }] } }
    reject: entry
    message: This agent runs on another server, which OpenCode cannot call.
    remedy: Use it in the tool that it was written for.
