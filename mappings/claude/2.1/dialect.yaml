# yaml-language-server: $schema=../../../schemas/dialect.schema.json
extends: dialect
matcher: names
handlerTimeouts: { prompt: 30000, agent: 60000 }
readsFailures: true
environment:
  CLAUDE_PLUGIN_ROOT: $.pluginRoot
  CLAUDE_PLUGIN_DATA: $.pluginData
  CLAUDE_PROJECT_DIR: $.directory
  CLAUDE_CODE_SESSION_ID: $.session
  CLAUDECODE: { value: "1" }
optionVariables: CLAUDE_PLUGIN_OPTION_*
shellEnvironment: { CLAUDE_CODE_SESSION_ID: $.session }
payload:
  prompt_id: { from: $.turn, when: { not: { path: $.event, equals: SessionStart } } }
  permission_mode: { value: default, when: { not: { path: $.event, in: [SessionStart, SessionEnd, SubagentStart] } } }
  model: { from: $.model, when: { not: { path: $.event, in: [SessionEnd, UserPromptSubmit, SubagentStart] } } }
  agent_id: $.agent.id
  agent_type: &agentType
    from: $.agent.type
    convert: { lookup: &agents { general: general-purpose, explore: Explore, plan: Plan }, miss: keep }
replies:
  permission:
    decision:
      - from: $.hookSpecificOutput.permissionDecision
        # Nothing can resume a deferred call here.
        convert: { lookup: { allow: allow, ask: ask, deny: deny, defer: ask }, miss: skip }
      - { from: $.decision, convert: { lookup: { approve: allow }, miss: skip } }
    reason: $.hookSpecificOutput.permissionDecisionReason
    input: $.hookSpecificOutput.updatedInput
  result: { output: [$.hookSpecificOutput.updatedToolOutput, $.hookSpecificOutput.updatedMCPToolOutput] }
  follow-up: { followUp: $.hookSpecificOutput.additionalContext }
events:
  SessionStart: { environment: { CLAUDE_ENV_FILE: $.environmentFile } }
  SessionEnd: { timeout: 1500 }
  UserPromptSubmit: { timeout: 30000 }
  UserPromptExpansion:
    at: command-expansion
    differs: It runs for plugins' commands only.
    matches: $.subject
    payload:
      expansion_type: { value: slash_command }
      command_name: $.subject
      command_args: $.text
      command_source: { value: plugin }
      prompt: $.typed
    reads: [context, block]
    plainText: context
  PreToolUse:
    differs: "`defer` asks the user. `effort` and `context_window` are not sent, here or later. An MCP call comes inside one of `execute`."
    payload:
      mcp_server.name: &serverName
        - { from: $.tool.pluginServer, convert: [{ join: ":" }, { replace: "^", with: "plugin:" }] }
        - $.tool.server
      mcp_server.source: &serverSource { value: plugin, when: { path: $.tool.pluginServer, present: true } }
  PermissionRequest: { blockingStatus: none, payload: { permission_suggestions: { value: [] } } }
  PermissionDenied:
    at: permission-denied
    differs: It runs for a rule's denial or a refusal with feedback, and `retry` has no effect.
    matches: $.tool.name
    payload: { tool_name: $.tool.name, tool_input: $.tool.input, tool_use_id: $.tool.callId, reason: $.error }
  PostToolUse:
    at: after-tool
    differs: A result lacks a changed file's `originalFile` and `structuredPatch`, a read's line counts and a subagent's statistics. That of `Glob` or `Grep` is text.
    payload: { duration_ms: $.duration, mcp_server.name: *serverName, mcp_server.source: *serverSource }
  PostToolUseFailure:
    at: [tool-failure, command-failure]
    differs: It does not run after an interrupt. Except for an exit code, `error` is in OpenCode's words.
    matches: $.tool.name
    payload:
      tool_name: $.tool.name
      tool_input: $.tool.input
      tool_use_id: $.tool.callId
      error: $.error
      is_interrupt: { value: false }
      duration_ms: $.duration
    reads: [context, block]
  PostToolBatch:
    at: tool-batch
    differs: Each `tool_response` is in OpenCode's words.
    payload: { tool_calls: $.calls }
    reads: [context, block]
  Stop:
    payload: { background_tasks: { value: [] }, session_crons: { value: [] } }
    reads: [block, follow-up]
  StopFailure:
    at: stop-failure
    matches: &failure
      from: $.cause
      convert:
        lookup:
          provider.auth: authentication_failed
          provider.rate-limit: rate_limit
          provider.invalid-request: invalid_request
          provider.internal: server_error
        miss: keep
    payload: { error: *failure, error_details: $.error }
  SubagentStart: { matches: *agentType, payload: { agent_type: *agentType } }
  SubagentStop:
    matches: *agentType
    payload: { agent_type: *agentType, background_tasks: { value: [] }, session_crons: { value: [] } }
    reads: [block, follow-up]
  PreCompact: { payload: { custom_instructions: { value: null } }, reads: [block] }
  PostCompact: { payload: { compact_summary: $.text } }
  Notification:
    at: notification
    differs: It runs for a permission prompt, a question, and a minute without input.
    matches: &notification
      from: $.cause
      convert: { lookup: { permission: permission_prompt, question: elicitation_dialog, idle: idle_prompt }, miss: keep }
    payload: { notification_type: *notification, message: $.text }
  InstructionsLoaded:
    at: instructions-change
    differs: It runs for a root session's instruction files, and OpenCode does not say which.
    matches: { value: session_start }
    payload: { load_reason: { value: session_start } }
  CwdChanged:
    at: directory-change
    differs: It runs when the session is moved, and not for `cd`.
    payload: { old_cwd: $.previous, new_cwd: $.subject }
  PostModelSwitch: { at: model-change, payload: { from_model: $.previous, to_model: $.subject } }
  ConfigChange:
    at: config-change
    differs: It follows a change of OpenCode's config, and cannot block it.
    matches: { value: project_settings }
    payload: { source: { value: project_settings } }
  FileChanged:
    at: file-change
    differs: It needs a matcher, and only files directly in the session's directory are watched.
    matches: { from: $.subject, convert: { replace: '^.*[/\\]', with: "" } }
    payload: { file_path: $.subject, event: $.cause }
  PreModelSwitch: { unsupported: OpenCode tells of a model switch only afterwards. }
  MessageDisplay: { unsupported: A plugin cannot change how OpenCode shows a message. }
  Setup: { unsupported: OpenCode has no set-up run. }
  DirectoryAdded: { unsupported: An OpenCode session has one directory. }
  TeammateIdle: &teams { unsupported: OpenCode has no teams of agents with shared tasks. }
  TaskCreated: *teams
  TaskCompleted: *teams
  WorktreeCreate: &worktrees { unsupported: OpenCode manages its worktrees itself. }
  WorktreeRemove: *worktrees
  Elicitation: &elicitation { unsupported: A plugin cannot answer a server's question for the user. }
  ElicitationResult: *elicitation
tools:
  shell:
    name: Bash
    input: { command: command, timeout: timeout, run_in_background: background }
    output:
      stdout: { from: [$.output.output, $.text], convert: { replace: '^\(no output\)$|^\s*\n|(?<!\s)\s+$', with: "" } }
      stderr: { value: "" }
      interrupted: { value: false }
      isImage: { value: false }
      noOutputExpected: { value: false }
    text: $.stdout
  read:
    name: Read
    input: { file_path: path, offset: offset, limit: limit }
    output:
      type: { value: text }
      file.filePath: $.input.path
      file.content: [$.output.content, $.text]
      file.startLine: [$.input.offset, { value: 1 }]
    text: $.file.content
  write:
    name: Write
    input: { file_path: path, content: content }
    output:
      type: [{ value: update, when: &existed { path: $.output.existed, equals: true } }, { value: create }]
      filePath: $.input.path
      content: $.input.content
      originalFile: { value: null, when: { not: *existed } }
      structuredPatch: { value: [], when: { not: *existed } }
      userModified: { value: false }
  edit:
    name: Edit
    input: { file_path: path, old_string: oldString, new_string: newString, replace_all: replaceAll }
    output:
      filePath: $.input.path
      oldString: $.input.oldString
      newString: $.input.newString
      replaceAll: [$.input.replaceAll, { value: false }]
      userModified: { value: false }
  glob: { name: Glob, input: { pattern: pattern, path: path } }
  grep:
    name: Grep
    input: { pattern: pattern, path: path, glob: include, -i: { key: caseSensitive, negate: true }, head_limit: limit }
  webfetch: { name: WebFetch, input: { url: url, prompt: { value: "" } } }
  websearch: { name: WebSearch, input: { query: query } }
  subagent:
    name: Agent
    aliases: [Task]
    input:
      subagent_type: { key: agent, values: *agents }
      description: description
      prompt: prompt
      run_in_background: background
    output:
      status: $.output.status
      prompt: $.input.prompt
      agentId: $.output.sessionID
      agentType: { from: $.input.agent, convert: { lookup: *agents, miss: keep } }
      content: $.blocks
    text: $.content
  skill:
    name: Skill
    input: { skill: id }
    output: { success: { value: true }, commandName: $.input.id }
  question: { name: AskUserQuestion }
  todowrite: { name: TodoWrite }
mcp:
  names: ["mcp__plugin_{plugin}_{server}__{tool}", "mcp__{server}__{tool}"]
  output: $.blocks
