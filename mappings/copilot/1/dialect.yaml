# yaml-language-server: $schema=../../../schemas/dialect.schema.json
matcher: whole
timeout: 30000
stopLimit: 8
directory: plugin
environment:
  PLUGIN_ROOT: $.pluginRoot
  COPILOT_PLUGIN_ROOT: $.pluginRoot
  CLAUDE_PLUGIN_ROOT: $.pluginRoot
  COPILOT_PLUGIN_DATA: $.pluginData
  CLAUDE_PLUGIN_DATA: $.pluginData
  COPILOT_PROJECT_DIR: $.repository
  CLAUDE_PROJECT_DIR: $.repository
  COPILOT_CLI: { value: "1" }
# An event's spelling picks that of its payload.
payload:
  hook_event_name: { from: $.event, when: &isSnake { path: $.event, matches: "^(?!PermissionRequest|SubagentStart)[A-Z]" } }
  session_id: { from: $.session, when: *isSnake }
  sessionId: { from: $.session, when: { not: *isSnake } }
  timestamp: [{ from: $.timestamp, when: *isSnake }, $.time]
  cwd: $.directory
replies:
  context: { context: $.additionalContext }
  permission:
    decision: { from: $.permissionDecision, convert: &decisions { lookup: { allow: allow, ask: ask, deny: deny }, miss: skip } }
    reason: $.permissionDecisionReason
    input: $.modifiedArgs
  specific:
    decision: { from: $.hookSpecificOutput.permissionDecision, convert: *decisions }
    reason: $.hookSpecificOutput.permissionDecisionReason
    input: $.hookSpecificOutput.updatedInput
    context: $.hookSpecificOutput.additionalContext
  request:
    decision: { from: $.behavior, convert: { lookup: { allow: allow, deny: deny }, miss: skip } }
    reason: $.message
    halt: $.interrupt
  result:
    output:
      - { from: $.reason, when: &blocks { path: $.decision, equals: block }, convert: { replace: ^, with: "Tool result blocked: " } }
      - { value: Tool result blocked., when: *blocks }
      - $.modifiedResult.textResultForLlm
  block: { decision: { value: deny, when: *blocks }, reason: $.reason }
events:
  sessionStart: &start
    at: session-start
    differs: It runs again after a reload or a compaction, and the first prompt is not sent.
    payload: { source: { from: $.cause, convert: { lookup: { startup: new, compact: resume }, miss: keep } } }
    reads: [context]
  SessionStart: *start
  sessionEnd: &end
    at: session-end
    differs: It runs when the session is deleted or OpenCode unloads the project, which allows 2.5 seconds.
    payload: { reason: { value: complete } }
  SessionEnd: *end
  userPromptSubmitted: &prompt { at: prompt-submit, payload: { prompt: $.text }, reads: [context] }
  UserPromptSubmit: *prompt
  preToolUse:
    at: before-tool
    blockingStatus: any
    matches: $.tool.name
    payload: { toolName: $.tool.name, toolArgs: $.tool.input }
    reads: [context, permission]
  PreToolUse:
    at: before-tool
    blockingStatus: any
    matches: $.tool.name
    payload:
      tool_name: &capitalName
        from: $.tool.name
        convert:
          lookup: { bash: Bash, view: Read, create: Write, edit: Edit, glob: Glob, grep: Grep, task: Agent, web_fetch: WebFetch }
          miss: keep
      tool_input: $.tool.input
    reads: [context, permission, specific]
  permissionRequest: &request
    at: permission-request
    differs: It runs only when OpenCode would ask, and sends the tool's name and input as `preToolUse` does.
    blockingStatus: any
    matches: $.tool.name
    payload:
      hookName: { value: permissionRequest }
      toolName: $.tool.name
      toolInput: $.tool.input
      permissionSuggestions: { value: [] }
    reads: [request]
  PermissionRequest: *request
  postToolUse:
    at: [after-tool, command-failure]
    matches: $.tool.name
    payload:
      toolName: $.tool.name
      toolArgs: $.tool.input
      toolResult.resultType: { value: success }
      toolResult.textResultForLlm: $.tool.text
    reads: [context, result]
  PostToolUse:
    at: [after-tool, command-failure]
    matches: $.tool.name
    payload:
      tool_name: *capitalName
      tool_input: $.tool.input
      tool_result.result_type: { value: success }
      tool_result.text_result_for_llm: $.tool.text
    reads: [context, result]
  postToolUseFailure:
    at: tool-failure
    matches: $.tool.name
    payload: { toolName: $.tool.name, toolArgs: $.tool.input, error: $.error }
    reads: [context]
  PostToolUseFailure:
    at: tool-failure
    matches: $.tool.name
    payload: { tool_name: *capitalName, tool_input: $.tool.input, error: $.error }
    reads: [context]
  agentStop:
    at: stop
    differs: It runs for the main agent alone.
    payload: { transcriptPath: $.transcript, stopReason: { value: end_turn }, stop_hook_active: $.isContinued }
    reads: [block]
  Stop:
    at: stop
    differs: It runs for the main agent alone.
    payload: { transcript_path: $.transcript, stop_reason: { value: end_turn }, stop_hook_active: $.isContinued }
    reads: [block]
  subagentStart:
    at: subagent-start
    matches: $.agent.type
    payload: { transcriptPath: $.transcript, agentName: $.agent.type, agentId: $.agent.id, agentType: $.agent.type }
    reads: [context]
  SubagentStart:
    at: subagent-start
    matches: $.agent.type
    payload: { transcriptPath: $.transcript, agentName: $.agent.type, agent_id: $.agent.id, agent_type: $.agent.type }
    reads: [context]
  subagentStop:
    at: subagent-stop
    matches: $.agent.type
    payload:
      transcriptPath: $.transcript
      stopReason: { value: end_turn }
      stop_hook_active: $.isContinued
      agentName: $.agent.type
      agentId: $.agent.id
      agentType: $.agent.type
      response: $.text
    reads: [block]
  SubagentStop:
    at: subagent-stop
    matches: $.agent.type
    payload:
      transcript_path: $.transcript
      stop_reason: { value: end_turn }
      stop_hook_active: $.isContinued
      agent_name: $.agent.type
      agent_id: $.agent.id
      agent_type: $.agent.type
      last_assistant_message: $.text
    reads: [block]
  preCompact: { at: before-compaction, matches: $.cause, payload: { transcriptPath: $.transcript, trigger: $.cause } }
  PreCompact: { at: before-compaction, matches: $.cause, payload: { transcript_path: $.transcript, trigger: $.cause } }
  errorOccurred: &error
    at: stop-failure
    differs: It runs for an error that ends the turn.
    payload: { error.message: $.error, error.name: $.cause, recoverable: { value: false } }
  ErrorOccurred: *error
  notification: &notification
    at: notification
    differs: It runs for a permission prompt, a question, and a minute without input.
    matches: &kind
      from: $.cause
      convert: { lookup: { permission: permission_prompt, question: elicitation_dialog, idle: agent_idle }, miss: keep }
    payload: { notification_type: *kind, message: $.text }
  Notification: *notification
tools:
  shell: { name: bash, aliases: [Bash], input: { command: command } }
  read: { name: view, aliases: [Read], input: { path: path } }
  write: { name: create, aliases: [Write], input: { path: path, file_text: content } }
  edit: { name: edit, aliases: [Edit], input: { path: path, old_str: oldString, new_str: newString } }
  glob: { name: glob, aliases: [Glob], input: { pattern: pattern, paths: path } }
  grep: { name: grep, aliases: [Grep], input: { pattern: pattern, paths: path, glob: include } }
  subagent: { name: task, aliases: [Agent, Task], input: { description: description, prompt: prompt, agent_type: agent } }
  webfetch: { name: web_fetch, aliases: [WebFetch], input: { url: url } }
  question: { name: ask_user }
mcp:
  names: ["{server}-{tool}", "{server}/{tool}"]
