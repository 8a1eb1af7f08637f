# yaml-language-server: $schema=../../../schemas/mapping.schema.json
extends: [agent]
locate:
  listed: fill
  files: { suffixes: [.agent.md, .md], depth: 0 }
schema: agent.schema.json
fields:
  - { id: name, from: stem, to: name }
  - from: $.tools
    to: tools
    # A server's name may hold spaces and signs, which OpenCode writes as `_`.
    convert: [{ list: commas }, { replace: '(?:[ #+]|\P{ASCII})(?<=^[^(]{1,128})|^@', with: _ }]
    bridge: tool-rules
    invalid: reject
  - { from: $.disable-model-invocation, to: manualOnly, convert: flag, otherwise: { from: $.infer, convert: [flag, negate] }, invalid: reject }
  - { from: $.user-invocable, ignore: "OpenCode's subagents are called by the model, even when the user names one." }
  - { id: display, from: [$.name, $.argument-hint, $.metadata], ignore: It presents the agent in the vendor's menus. }
  - { id: editor, from: [$.target, $.handoffs, $.agents], ignore: "It is for the vendor's editor, and has no effect in its CLI." }
  - { id: not-for-plugins, from: [$.permissionMode, $.hooks, $.allowed-tools], report: warning, ignore: The vendor has no such field. }
  - from: [$.mcp-servers, $.mcpServers]
    reject: field
    message: Its own MCP servers do not start, since OpenCode has no servers for one agent alone.
    remedy: Move them to the plugin's `.mcp.json`.
