# yaml-language-server: $schema=../../schemas/samples.schema.json
- title: default places
  files:
    .github/plugin/plugin.json: { name: p, category: c, extensions: ext }
    skills/group/one/SKILL.md: "---\ndescription: d\n---\n"
    commands/c.md: Do $0 !`ls` @file
    rules/a.mdc: "---\ndescription: d\nalwaysApply: true\n---\nAlways"
    rules/b.instructions.md: "---\napplyTo: '**/*.ts, *.js'\n---\nTyped"
    agents/manual.md: "---\ndisable-model-invocation: true\ntools: []\n---\n"
    agents/older.md: "---\ninfer: false\ntools: '*'\nmcp-servers: { a: { command: a } }\nhooks: { a: b }\n---\n"
    agents/review.agent.md: |
      ---
      name: The Reviewer
      description: Reviews
      tools: [READ, search/codebase, search/usages, db/*]
      user-invocable: false
      target: vscode
      ---
      Review.
    .github/lsp.json: { lspServers: { go: { command: gopls, args: [serve], env: { A: b }, fileExtensions: { .go: go }, initializationOptions: {}, rootUri: . } } }
  plugins:
    - format: copilot
      components:
        skills: [{ id: "p:one" }]
        commands: [{ id: "p:c", argumentStyle: zero-based, injection: null, attachments: null }]
        agents:
          - { id: "p:manual", manualOnly: true, tools: [] }
          - { id: "p:older", manualOnly: true, tools: null }
          - id: "p:review"
            tools: [{ tool: read }, { tool: grep }, { tool: glob }, { server: p-db, tool: "*" }, { server: db, tool: "*" }]
        rules: [{ id: "p:rule-a", always: true }, { id: "p:rule-b", globs: ["**/*.ts", "*.js"] }]
        lsp: [{ id: "p:go", held: true }]
  diagnostics:
    - warning copilot/manifest/extensions .github/plugin/plugin.json:4
    - info agents/no-tools agents/manual.md:3
    - warning copilot/agents/mcp-servers agents/older.md:4
    - warning copilot/agents/not-for-plugins agents/older.md:5
    - warning unsupported/lsp .github/lsp.json:3

- title: declared places replace the defaults
  env: { TOKEN: t }
  files:
    .plugin/plugin.json: { name: p, skills: s, commands: [c], agents: a/, rules: r, hooks: h.json, mcpServers: m.json, lspServers: {} }
    agents/unused.md: Text
    s/one/SKILL.md: Text
    c/two.md: Text
    a/three.agent.md: Text
    r/four.mdc: Text
    h.json: |
      { "version": 1, "disableAllHooks": false, "hooks": {
        "preToolUse": [{ "bash": "a", "powershell": "b", "cwd": "scripts", "env": { "A": "b" }, "timeoutSec": 2, "matcher": "bash|edit", "comment": "c" }],
        "Stop": [{ "type": "http", "url": "https://a.test", "headers": { "A": "$TOKEN" }, "allowedEnvVars": ["TOKEN"] }],
        "sessionStart": [{ "type": "prompt", "prompt": "/init" }],
        "sessionEnd": [{ "powershell": "b" }] } }
    m.json: |
      { "mcpServers": {
        "all": { "type": "local", "command": "node", "args": ["${PLUGIN_ROOT}/s.js"], "env": { "A": "$TOKEN" }, "tools": ["a", "*"], "timeout": 1500 },
        "some": { "type": "http", "url": "https://a.test", "headers": { "A": "b" }, "tools": ["a", "b"], "oauthClientId": "i", "oauthPublicClient": true },
        "none": { "command": "node", "tools": [] },
        "account": { "type": "http", "url": "https://a.test", "oidc": true } } }
  plugins:
    - components:
        skills: [{ id: "p:one" }]
        commands: [{ id: "p:two" }]
        agents: [{ id: "p:three" }]
        rules: [{ id: "p:rule-four" }]
        hooks:
          - { event: preToolUse, command: a, cwd: scripts, timeout: 2000, matcher: "bash|edit" }
          - { event: Stop, headers: { A: "${TOKEN}" } }
        mcp:
          - id: p-all
            tools: null
            config:
              type: local
              command: [node, <ROOT>/s.js]
              cwd: <ROOT>
              timeout: { execution: 1500 }
              environment:
                A: t
                PLUGIN_ROOT: <ROOT>
                COPILOT_PLUGIN_ROOT: <ROOT>
                CLAUDE_PLUGIN_ROOT: <ROOT>
                COPILOT_PLUGIN_DATA: <DATA>
                CLAUDE_PLUGIN_DATA: <DATA>
          - { id: p-some, tools: { allowed: [a, b] } }
          - { id: p-none, tools: { allowed: [] } }
  diagnostics:
    - warning hooks/untrusted h.json:2
    - warning hooks/env-consent h.json:3
    - error copilot/hooks/typed-prompt h.json:4
    - error copilot/hooks/powershell-only h.json:5
    - error copilot/mcp/oidc m.json:5

- title: a hook file that is switched off, and a hook that would leave the project
  files:
    .plugin/plugin.json: { name: p, hooks: [off.json, out.json] }
    off.json: '{ "disableAllHooks": true, "hooks": { "preToolUse": [{ "bash": "a" }] } }'
    out.json: '{ "hooks": { "agentStop": [{ "bash": "a", "cwd": "../elsewhere" }] } }'
  settings: { plugins: { p: { hooks: { trusted: true } } } }
  plugins: [{ status: partial, components: { hooks: [{ event: agentStop, held: true }] } }]
  diagnostics: [info copilot/hooks/envelope/switched-off off.json:1, error hooks/escape out.json:1]

- title: its folder inside a portable plugin
  files:
    plugin.json: &portable { $schema: "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json", name: p }
    skills/s/SKILL.md: "---\nname: s\ndescription: d\n---\n"
    com.github.copilot/skills/unused/SKILL.md: Text
    com.github.copilot/agents/a.agent.md: Text
    com.github.copilot/commands/c.md: Text
    com.github.copilot/rules/r.mdc: Text
    com.github.copilot/hooks/hooks.json: '{ "hooks": { "agentStop": [{ "bash": "a" }] } }'
  plugins:
    - format: agent-plugins
      companion: copilot
      components:
        { skills: [{ id: "p:s" }], commands: [{ id: "p:c" }], agents: [{ id: "p:a" }], rules: [{ id: "p:rule-r" }], hooks: [{ event: agentStop }] }
  diagnostics: [warning hooks/untrusted com.github.copilot/hooks/hooks.json:1]

- title: a root plugin.json is its manifest where its marketplace lists the folder
  files:
    .github/plugin/marketplace.json: { plugins: [{ name: one, source: ./one }, { name: two, source: two }, { name: p, source: three }] }
    .claude-plugin/marketplace.json: { plugins: [{ name: two, source: ./two }] }
    one/plugin.json: { name: one }
    two/plugin.json: { name: two }
    three/plugin.json: *portable
    three/agents/a.md: Text
  plugins: [{ name: two, format: copilot }, { name: one, format: copilot }, { name: p, format: agent-plugins }]
  diagnostics: [info discovery/unread three/agents]

- title: and where the standard's format is off
  settings: { formats: { agent-plugins: false } }
  files: { plugin.json: { name: p } }
  plugins: [{ format: copilot, status: ready }]

- title: the user may read a listed portable plugin as this format
  settings: { plugins: { p: { format: copilot } } }
  files:
    .github/plugin/marketplace.json: { plugins: [{ name: p, source: ./one }] }
    one/plugin.json: *portable
    one/agents/a.md: Text
  plugins: [{ format: copilot, components: { agents: [{ id: "p:a" }] } }]

- title: a tool's name is one name, whatever it holds
  files:
    .plugin/plugin.json: { name: p }
    agents/odd.md: "---\ntools: ['My Db/query', 'Run Task', '#tool:x', 'shell(git log:*)']\n---\n"
    agents/scoped.md: "---\ntools: '@acme/find, read'\n---\n"
    agents/unreadable.md: "---\ntools: ['read', 'edit\n---\n"
  plugins:
    - components:
        agents:
          - { id: "p:odd", tools: [{ server: p-My_Db, tool: query }, { server: My_Db, tool: query }, { tool: shell, pattern: git log * }] }
          - { id: "p:scoped", tools: [{ server: p-_acme, tool: find }, { server: _acme, tool: find }, { tool: read }] }
  diagnostics:
    - info copilot/agents/tools agents/odd.md:2
    - info copilot/agents/tools agents/odd.md:2
    - error copilot/agents/tools agents/unreadable.md:2

- title: its folder is named when another companion comes first
  files:
    plugin.json: *portable
    .claude-plugin/plugin.json: { name: p }
    com.github.copilot/agents/a.agent.md: Text
    com.github.copilot/hooks/hooks.json: '{ "hooks": { "agentStop": [{ "bash": "a" }] } }'
  plugins: [{ companion: claude }]
  diagnostics: [warning discovery/other-companion com.github.copilot]
