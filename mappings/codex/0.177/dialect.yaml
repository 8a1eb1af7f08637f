# yaml-language-server: $schema=../../../schemas/dialect.schema.json
extends: dialect
matcher: pattern
environment:
  PLUGIN_ROOT: $.pluginRoot
  PLUGIN_DATA: $.pluginData
  CLAUDE_PLUGIN_ROOT: $.pluginRoot
  CLAUDE_PLUGIN_DATA: $.pluginData
payload:
  model: { from: $.model, when: &isRunning { not: { path: $.event, equals: SessionEnd } } }
  permission_mode: { value: default, when: *isRunning }
  turn_id: { from: $.turn, when: { not: { path: $.event, in: [SessionStart, SessionEnd] } } }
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
  PreToolUse:
    differs: "`ask` asks the user, where the vendor lets the tool run. An MCP call comes inside one of `execute`."
    payload:
      tool_target_is_remote: &isRemote { value: false, when: &isPatch { path: $.tool.name, equals: apply_patch } }
  PostToolUse:
    at: [after-tool, command-failure]
    payload:
      tool_target_is_remote: *isRemote
      tool_response:
        - from: $.tool.text
          when: *isPatch
          convert: { replace: "^[^]+", with: "Exit code: 0\nWall time: 0 seconds\nOutput:\n$&\n" }
        - from: [$.tool.output, $.tool.text]
          when: { path: $.tool.name, equals: Bash }
          convert: { replace: '^\(no output\)$', with: "" }
        - $.tool.output
    reads: [context, result]
  Stop: { differs: "The vendor has no limit. Here it ends after 8 continuations in a row without a tool call, or 100 in all." }
  Interrupt: { at: interrupt, timeout: 1000 }
  PreModelRequest: { unsupported: The vendor has published no contract for it. }
tools:
  shell: { name: Bash, input: { command: command }, output: $.output.output }
  patch: &patch { name: apply_patch, aliases: [Edit, Write], input: { command: patchText } }
  edit: *patch
  write: *patch
mcp:
  names: ["mcp__{server}__{tool}"]
  server: { replace: "-", with: _ }
  output: { content: $.blocks }
