# yaml-language-server: $schema=../../schemas/mapping.schema.json
names:
  Agent: [subagent]
  AskUserQuestion: [question]
  Bash: [shell]
  BashOutput: []
  Edit: [edit, patch]
  EnterPlanMode: []
  ExitPlanMode: []
  Glob: [glob]
  Grep: [grep]
  KillBash: []
  KillShell: []
  LS: [glob]
  LSP: []
  MultiEdit: [edit, patch]
  NotebookEdit: []
  NotebookRead: []
  PowerShell: []
  Read: [read]
  SendMessage: []
  Skill: [skill]
  SlashCommand: []
  Task: [subagent]
  TaskCreate: [todowrite]
  TaskGet: []
  TaskList: []
  TaskOutput: []
  TaskStop: []
  TaskUpdate: [todowrite]
  TeamCreate: []
  TeamDelete: []
  TodoWrite: [todowrite]
  ToolSearch: []
  WebFetch: [webfetch]
  WebSearch: [websearch]
  Workflow: []
  Write: [write, patch]
mcp:
  - mcp__plugin_{plugin}_{server}__{tool}
  - mcp__plugin_{plugin}_{server}
  - mcp__{server}__{tool}
  - mcp__{server}
patterns:
  - { replace: ':\*$', with: " *" }
  - { replace: "^domain:", with: "" }
  - { replace: "^general-purpose$", with: general }
  - { replace: "^Explore$", with: explore }
