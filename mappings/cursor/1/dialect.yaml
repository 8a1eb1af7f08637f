# yaml-language-server: $schema=../../../schemas/dialect.schema.json
borrows: claude
matcher: pattern
timeout: 60000
stopLimit: 5
blockingStatus: 2
directory: plugin-if-named
environment:
  CURSOR_PLUGIN_ROOT: $.pluginRoot
  CURSOR_PROJECT_DIR: $.directory
  CURSOR_TRANSCRIPT_PATH: $.transcript
  CLAUDE_PROJECT_DIR: $.directory
payload:
  conversation_id: $.session
  generation_id: [$.turn, $.session]
  model: $.model
  hook_event_name: $.event
  workspace_roots: $.directories
  user_email: { value: null }
  transcript_path: $.transcript
replies:
  always: { notice: $.user_message }
  context: { context: $.additional_context }
  # `allow` is what these hooks say when they have no objection, so it lifts no prompt.
  permission:
    decision: { from: $.permission, convert: { lookup: { ask: ask, deny: deny }, miss: skip } }
    reason: [$.agent_message, $.user_message]
  input: { input: $.updated_input }
  environment: { environment: $.env }
  result: { output: $.updated_mcp_tool_output }
  submit: { decision: { value: deny, when: { path: $.continue, equals: false } } }
  follow-up: { followUp: $.followup_message }
events:
  sessionStart:
    at: session-start
    differs: It runs at the session's first prompt, and again after a reload or a compaction.
    payload: { session_id: $.session, is_background_agent: { value: false }, composer_mode: { value: agent } }
    reads: [context, environment]
  sessionEnd:
    at: session-end
    differs: It runs when the session is deleted or OpenCode unloads the project, which allows 2.5 seconds.
    payload: { session_id: $.session, reason: { value: user_close }, duration_ms: $.duration, final_status: { value: completed } }
  beforeSubmitPrompt:
    at: prompt-submit
    matches: { value: UserPromptSubmit }
    payload: { prompt: [$.typed, $.text], attachments: { value: [] } }
    reads: [submit]
  preToolUse:
    at: before-tool
    differs: "`ask` asks the user, where the vendor lets the tool run."
    matches: $.tool.name
    payload: { tool_name: $.tool.name, tool_input: $.tool.input, tool_use_id: $.tool.callId, cwd: $.directory }
    reads: [permission, input]
    plainText: deny
  postToolUse:
    at: after-tool
    matches: $.tool.name
    payload:
      tool_name: $.tool.name
      tool_input: $.tool.input
      tool_use_id: $.tool.callId
      cwd: $.directory
      tool_output: { from: $.tool.output, convert: json }
      duration: $.duration
    reads: [context, result]
  postToolUseFailure:
    at: [tool-failure, command-failure, permission-denied]
    matches: $.tool.name
    payload:
      tool_name: $.tool.name
      tool_input: $.tool.input
      tool_use_id: $.tool.callId
      cwd: $.directory
      error_message: $.error
      failure_type: { from: $.cause, convert: { lookup: { permission: permission_denied }, miss: keep } }
      duration: $.duration
      is_interrupt: { value: false }
    reads: [context]
  beforeShellExecution:
    at: before-tool
    tools: [shell]
    matches: $.tool.native.command
    payload: { command: $.tool.native.command, cwd: [$.tool.native.workdir, $.directory], sandbox: { value: false } }
    reads: [permission]
    plainText: deny
  afterShellExecution:
    at: [after-tool, command-failure]
    tools: [shell]
    matches: $.tool.native.command
    payload: { command: $.tool.native.command, output: $.tool.text, duration: $.duration, sandbox: { value: false } }
  beforeMCPExecution:
    at: before-tool
    differs: The server's `url` and `command` are not sent, as they may hold secrets.
    tools: [mcp]
    payload:
      tool_name: $.tool.serverTool
      tool_input: { from: $.tool.input, convert: json }
      mcp_server_name: $.tool.server
    reads: [permission]
    plainText: deny
  afterMCPExecution:
    at: after-tool
    tools: [mcp]
    payload:
      tool_name: $.tool.serverTool
      tool_input: { from: $.tool.input, convert: json }
      mcp_server_name: $.tool.server
      result_json: { from: $.tool.output, convert: json }
      duration: $.duration
  beforeReadFile:
    at: before-tool
    tools: [read]
    matches: $.tool.name
    payload: { file_path: $.tool.native.path, content: $.tool.content, attachments: { value: [] } }
    reads: [permission]
    plainText: deny
  afterFileEdit:
    at: after-tool
    tools: [edit, write]
    matches: $.tool.name
    payload: { file_path: $.tool.native.path, edits: $.tool.edits }
  subagentStart:
    at: subagent-start
    differs: "`ask` denies, as at the vendor."
    matches: &agentType { from: $.agent.type, convert: { lookup: { general: generalPurpose }, miss: keep } }
    payload: { subagent_id: $.agent.id, subagent_type: *agentType, task: $.text, parent_conversation_id: $.session }
    reads: [permission]
    plainText: deny
  subagentStop:
    at: subagent-stop
    differs: "`task` and `modified_files` are not sent."
    matches: *agentType
    payload: { subagent_type: *agentType, status: $.status, summary: $.text, loop_count: $.loopCount }
    reads: [follow-up]
  stop:
    at: [stop, interrupt, stop-failure]
    matches: { value: Stop }
    payload: { status: $.status, loop_count: [$.loopCount, { value: 0 }] }
    reads: [follow-up]
  afterAgentResponse:
    at: response
    differs: It runs for the answer that ends a turn.
    matches: { value: AgentResponse }
    payload: { text: $.text }
  afterAgentThought: { at: thought, matches: { value: AgentThought }, payload: { text: $.text } }
  preCompact:
    at: before-compaction
    differs: Token and message counts are not sent.
    blockingStatus: none
    payload: { trigger: $.cause }
  beforeTabFileRead: &editor { unsupported: It belongs to the vendor's editor. }
  afterTabFileEdit: *editor
  workspaceOpen: *editor
tools:
  shell: { name: Shell, input: { command: command, working_directory: workdir } }
  read: { name: Read, input: { file_path: path } }
  write: { name: Write, input: { file_path: path, content: content } }
  edit: { name: Write, input: { file_path: path, old_string: oldString, new_string: newString } }
  delete: { name: Delete, input: { file_path: path } }
  grep: { name: Grep }
  subagent: { name: Task }
mcp:
  names: ["MCP:{tool}"]
  output: { content: $.blocks }
