# yaml-language-server: $schema=../../schemas/dialect.schema.json
timeout: 600000
stopLimit: 8
toolsResetStopLimit: true
blockingStatus: 2
payload: { session_id: $.session, transcript_path: $.transcript, cwd: $.directory, hook_event_name: $.event }
invalid:
  all:
    - { path: $.hookSpecificOutput, present: true }
    - { not: { path: $.hookSpecificOutput.hookEventName, sameAs: key } }
replies:
  always:
    halt: { value: true, when: { path: $.continue, equals: false } }
    haltReason: $.stopReason
    notice: $.systemMessage
  context: { context: $.hookSpecificOutput.additionalContext }
  block:
    decision: { from: $.decision, convert: { lookup: { block: deny }, miss: skip } }
    reason: $.reason
  request:
    decision: { from: $.hookSpecificOutput.decision.behavior, convert: { lookup: { allow: allow, deny: deny }, miss: skip } }
    reason: $.hookSpecificOutput.decision.message
    input: $.hookSpecificOutput.decision.updatedInput
    halt: $.hookSpecificOutput.decision.interrupt
events:
  SessionStart:
    at: session-start
    differs: It runs at the session's first prompt. A new session is always `startup`, and a reload looks like `resume`.
    matches: $.cause
    payload: { source: $.cause }
    reads: [context]
    plainText: context
  SessionEnd:
    at: session-end
    differs: It runs when the session is deleted or OpenCode unloads the project, which allows 2.5 seconds.
    matches: { value: other }
    payload: { reason: { value: other } }
  UserPromptSubmit:
    at: prompt-submit
    differs: A blocked prompt shows as a server error, beside a notice with the reason. A session's first prompt fails its turn instead, and a notice holds its text.
    payload: { prompt: [$.typed, $.text] }
    reads: [context, block]
    plainText: context
  PreToolUse:
    at: before-tool
    matches: $.tool.name
    payload: { tool_name: $.tool.name, tool_input: $.tool.input, tool_use_id: $.tool.callId }
    reads: [context, block, permission]
  PermissionRequest:
    at: permission-request
    differs: A new input cannot be applied this late, so it denies the call. It can refuse a prompt that the adapter adds, as for a read-only agent, and cannot approve one.
    matches: $.tool.name
    payload: { tool_name: $.tool.name, tool_input: $.tool.input }
    reads: [request]
  PostToolUse:
    matches: $.tool.name
    payload: { tool_name: $.tool.name, tool_input: $.tool.input, tool_response: $.tool.output, tool_use_id: $.tool.callId }
    reads: [context, block, result]
  Stop:
    at: stop
    payload: { stop_hook_active: $.isContinued, last_assistant_message: $.text }
    reads: [block]
  SubagentStart:
    at: subagent-start
    matches: $.agent.type
    payload: { agent_id: $.agent.id, agent_type: $.agent.type }
    reads: [context]
  SubagentStop:
    at: subagent-stop
    matches: $.agent.type
    payload:
      agent_id: $.agent.id
      agent_type: $.agent.type
      agent_transcript_path: $.agent.transcript
      stop_hook_active: $.isContinued
      last_assistant_message: $.text
    reads: [block]
  PreCompact:
    at: before-compaction
    differs: Blocking an automatic compaction also ends the turn.
    matches: $.cause
    payload: { trigger: $.cause }
  PostCompact: { at: after-compaction, matches: $.cause, payload: { trigger: $.cause } }
