# yaml-language-server: $schema=../../../schemas/dialect.schema.json
extends: dialect
matcher: pattern
environment:
  PLUGIN_ROOT: $.pluginRoot
  PLUGIN_DATA: $.pluginData
  CLAUDE_PLUGIN_ROOT: $.pluginRoot
  CLAUDE_PLUGIN_DATA: $.pluginData
payload: { model: $.model, permission_mode: { value: default }, turn_id: $.turn }
replies:
  permission:
    # `allow` only carries a new input, and lifts no prompt.
    decision: { from: $.hookSpecificOutput.permissionDecision, convert: { lookup: { ask: ask, deny: deny }, miss: skip } }
    reason: $.hookSpecificOutput.permissionDecisionReason
    input: $.hookSpecificOutput.updatedInput
  result:
    halt: { value: false }
    output:
      - { from: $.reason, when: { path: $.decision, equals: block } }
      - { from: [$.stopReason, $.reason], when: { path: $.continue, equals: false } }
events:
  SessionEnd: { timeout: 1000 }
  PreToolUse: { differs: "`ask` asks the user, where the vendor lets the tool run." }
  PostToolUse: { at: [after-tool, command-failure], reads: [context, result] }
  Interrupt: { at: interrupt, timeout: 1000 }
  PreModelRequest: { unsupported: The vendor has published no contract for it. }
tools:
  shell: { name: Bash, input: { command: command } }
  patch: &patch { name: apply_patch, aliases: [Edit, Write], input: { command: patchText } }
  edit: *patch
  write: *patch
mcp:
  names: ["mcp__{server}__{tool}"]
  server: { replace: "-", with: _ }
  output: { content: $.blocks }
