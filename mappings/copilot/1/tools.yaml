# yaml-language-server: $schema=../../../schemas/mapping.schema.json
names:
  agent: &delegate [subagent]
  agent/runSubagent: *delegate
  custom-agent: *delegate
  task: *delegate
  ask_user: [question]
  bash: &run [shell]
  execute: *run
  execute/runInTerminal: *run
  runCommands: *run
  runInTerminal: *run
  shell: *run
  create: &create [write, patch]
  edit/createFile: *create
  edit: &change [edit, write, patch]
  MultiEdit: *change
  Write: *change
  edit/editFiles: &edit [edit, patch]
  editFiles: *edit
  read: &read [read]
  read/readFile: *read
  readFile: *read
  NotebookRead: *read
  view: *read
  search: &search [grep, glob]
  search/codebase: *search
  codebase: *search
  grep: [grep]
  search/textSearch: [grep]
  glob: [glob]
  search/fileSearch: [glob]
  skill: [skill]
  todo: [todowrite]
  TodoWrite: [todowrite]
  web: [webfetch, websearch]
  web/fetch: &fetch [webfetch]
  web_fetch: *fetch
  fetch: *fetch
  WebFetch: *fetch
  WebSearch: [websearch]
  # Tools of the vendor's editor, which would otherwise read as those of MCP servers.
  execute/getTerminalOutput: []
  powershell: []
  read/problems: []
  read/terminalLastCommand: []
  read/terminalSelection: []
  search/changes: []
  search/usages: []
  vscode/memory: []
mcp:
  - "{server}/{tool}"
patterns:
  - { replace: ':\*$', with: " *" }
