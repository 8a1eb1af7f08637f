# yaml-language-server: $schema=../../../schemas/dialect.schema.json
matcher: pattern
timeout: 60000
stopLimit: 100
blockingStatus: 2
blocksAbove: true
readsStderr: true
readsFailures: true
mergesInput: true
environment:
  GEMINI_PROJECT_DIR: $.directory
  GEMINI_CWD: $.directory
  GEMINI_SESSION_ID: $.session
  CLAUDE_PROJECT_DIR: $.directory
optionVariables: "*"
payload:
  session_id: $.session
  transcript_path: $.transcript
  cwd: $.directory
  hook_event_name: $.event
  timestamp: $.timestamp
replies:
  always:
    halt: { value: true, when: { path: $.continue, equals: false } }
    haltReason: $.stopReason
    notice: $.systemMessage
  context: { context: $.hookSpecificOutput.additionalContext }
  block:
    decision: { from: $.decision, convert: { lookup: { deny: deny, block: deny }, miss: skip } }
    reason: $.reason
  # `allow` is what these hooks say when they have no objection, so it lifts no prompt.
  permission:
    decision: { value: ask, when: { path: $.decision, equals: ask } }
    input: $.hookSpecificOutput.tool_input
  result:
    output: [{ from: $.reason, when: &blocks { path: $.decision, in: [deny, block] } }, { value: Blocked., when: *blocks }]
events:
  SessionStart:
    at: session-start
    differs: It runs at the session's first prompt, and again after a reload or a compaction.
    blockingStatus: none
    matches: $.cause
    payload: { source: $.cause }
    reads: [context]
  SessionEnd:
    at: session-end
    differs: It runs when the session is deleted or OpenCode unloads the project, which allows 2.5 seconds.
    matches: { value: exit }
    payload: { reason: { value: exit } }
  BeforeAgent: { at: prompt-submit, payload: { prompt: $.text }, reads: [context, block] }
  AfterAgent:
    at: stop
    differs: "`prompt` is not sent, and `clearContext` has no effect."
    payload: { prompt_response: $.text, stop_hook_active: $.isContinued }
    reads: [block]
  BeforeTool:
    at: before-tool
    differs: "`mcp_context` names the server and the tool alone, as the rest may hold secrets."
    matches: $.tool.name
    payload:
      tool_name: $.tool.name
      tool_input: $.tool.input
      mcp_context.server_name: $.tool.server
      mcp_context.tool_name: $.tool.serverTool
    reads: [block, permission]
  AfterTool:
    at: [after-tool, command-failure, tool-failure]
    differs: A result is in OpenCode's words, and `tailToolCallRequest` has no effect.
    matches: $.tool.name
    payload:
      tool_name: $.tool.name
      tool_input: $.tool.input
      tool_response.llmContent: &shown [$.tool.text, $.error]
      tool_response.returnDisplay: *shown
      tool_response.error.message: $.error
      mcp_context.server_name: $.tool.server
      mcp_context.tool_name: $.tool.serverTool
    reads: [context, result]
  PreCompress: { at: before-compaction, blockingStatus: none, matches: $.cause, payload: { trigger: $.cause } }
  Notification:
    at: permission-request
    blockingStatus: none
    matches: { value: ToolPermission }
    payload:
      notification_type: { value: ToolPermission }
      message: { from: $.tool.name, convert: { replace: ^.+, with: Tool $& requires confirmation } }
      details.tool_name: $.tool.name
  BeforeModel: &model { unsupported: "It reads and rewrites requests in the vendor's own form, which OpenCode does not have." }
  AfterModel: *model
  BeforeToolSelection: *model
tools:
  shell: { name: run_shell_command, input: { command: command, dir_path: workdir, is_background: background } }
  read: { name: read_file, input: { file_path: path, start_line: offset } }
  write: { name: write_file, input: { file_path: path, content: content } }
  edit: { name: replace, input: { file_path: path, old_string: oldString, new_string: newString, allow_multiple: replaceAll } }
  glob: { name: glob, input: { pattern: pattern, dir_path: path } }
  grep: { name: grep_search, aliases: [search_file_content], input: { pattern: pattern, dir_path: path, include_pattern: include } }
  webfetch: { name: web_fetch, input: { prompt: url } }
  websearch: { name: google_web_search, input: { query: query } }
  skill: { name: activate_skill, input: { name: id } }
  subagent: { name: invoke_agent, input: { agent_name: agent, prompt: prompt } }
  question: { name: ask_user }
  todowrite: { name: write_todos }
mcp:
  names: ["mcp_{server}_{tool}"]
