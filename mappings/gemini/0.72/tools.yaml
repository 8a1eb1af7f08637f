# yaml-language-server: $schema=../../../schemas/mapping.schema.json
names:
  activate_skill: [skill]
  ask_user: [question]
  enter_plan_mode: []
  exit_plan_mode: []
  get_internal_docs: []
  glob: [glob]
  google_web_search: [websearch]
  grep_search: [grep]
  invoke_agent: [subagent]
  list_directory: [glob]
  read_file: [read]
  read_many_files: [read]
  replace: [edit, patch]
  run_shell_command: [shell]
  save_memory: []
  search_file_content: [grep]
  web_fetch: [webfetch]
  write_file: [write, patch]
  write_todos: [todowrite]
  # `excludeTools` takes the names of the vendor's classes too.
  EditTool: [edit, patch]
  GlobTool: [glob]
  GrepTool: [grep]
  LSTool: [glob]
  ReadFileTool: [read]
  ShellTool: [shell]
  WebFetchTool: [webfetch]
  WebSearchTool: [websearch]
  WriteFileTool: [write, patch]
mcp:
  - mcp_{server}_{tool}
  - mcp_{server}
  - "{server}__{tool}"
patterns:
  # A pattern is the start of a command.
  - { replace: '(?<!\*)$', with: " *" }
