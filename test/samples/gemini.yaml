# yaml-language-server: $schema=../../schemas/samples.schema.json
- title: commands, context, skills and agents
  files:
    gemini-extension.json: { name: p, version: 1.0.0, migratedTo: "https://example.com/p", plan: { directory: plans }, themes: [{ name: dusk, text: {} }] }
    GEMINI.md: "---\nFirst, ${extensionPath}.\n@./notes/a.md `@./notes/b.md` @someone @./gone.md"
    notes/a.md: A @b.md @a.md
    notes/b.md: B @../GEMINI.md
    commands/fix.toml: "description = \"Fix it\"\nprompt = '''\nFix {{args}}'''"
    commands/p/new.toml: prompt = "New"
    commands/bad.toml: "description = \"No prompt\"\n"
    commands/broken.toml: "description = \"d\"\nprompt = unquoted\n"
    skills/folder/SKILL.md: "---\nname: named\ndescription: Uses ${KEY}\n---\n${extensionPath}${/}x ${KEY}"
    agents/_draft.md: Text
    agents/far.md: "---\nname: far\nkind: remote\n---\n"
    agents/served.md: "---\nmcp_servers: { a: { command: a } }\nhooks: { a: b }\n---\n"
    agents/worker.md: |
      ---
      name: helper
      description: Helps
      kind: local
      display_name: Helper
      max_turns: 5
      temperature: 0.2
      timeout_mins: 3
      tools: [read_file, mcp_my_db_query, "mcp_*"]
      ---
      Help.
  plugins:
    - format: gemini
      components:
        skills: [{ id: "p:named", listing: "Uses ${KEY}" }]
        commands:
          - { id: "p:fix", body: "Fix {{args}}", description: Fix it, argumentStyle: whole }
          - { id: "p:p:new", commandNames: ["p:p:new", "p:new"] }
        agents:
          - id: "p:served"
          - id: "p:helper"
            steps: 5
            tools:
              - { tool: read }
              - { server: p-my, tool: db_query }
              - { server: my, tool: db_query }
              - { server: p-my_db, tool: query }
              - { server: my_db, tool: query }
              - { server: "*", tool: "*" }
        rules:
          - id: "p:rule-GEMINI"
            always: true
            body: "---\nFirst, <ROOT>.\nA B @../GEMINI.md @a.md `@./notes/b.md` @someone @./gone.md"
        themes: [{ id: "p:dusk", held: true }]
  diagnostics:
    - info gemini/manifest/migratedTo gemini-extension.json:4
    - warning unsupported/themes gemini-extension.json:9
    - warning files/missing GEMINI.md
    - error gemini/commands/prompt commands/bad.toml:1
    - error files/syntax commands/broken.toml:2
    - error gemini/agents/remote agents/far.md:3
    - warning gemini/agents/mcp_servers agents/served.md:2
    - warning gemini/agents/not-for-plugins agents/served.md:3
    - info gemini/agents/temperature agents/worker.md:7
    - info gemini/agents/timeout_mins agents/worker.md:8

- title: named context files replace the default, and import nothing from outside
  files:
    gemini-extension.json: { name: p, contextFileName: [A.md, docs/b.txt] }
    GEMINI.md: Unused
    A.md: A @../secret.md
    docs/b.txt: B
  plugins:
    - components:
        rules: [{ id: "p:rule-A", body: A @../secret.md }, { id: "p:rule-b", body: B }]
  diagnostics: [error files/escape A.md:1]

- title: servers, with settings as their variables
  env: { MY_KEY: k, REGION: eu }
  settings: { plugins: { p: { configuration: { userConfig: { KEY: { env: MY_KEY } } } } } }
  files:
    gemini-extension.json: |
      { "name": "p",
        "settings": [{ "name": "Key", "description": "d", "envVar": "KEY", "sensitive": true }, { "envVar": "REGION" }, { "envVar": "UNSET" }],
        "mcpServers": {
          "local": { "command": "node", "args": ["${extensionPath}${/}s.js", "$REGION", "$1 $x"], "cwd": "${workspacePath}", "timeout": 1500,
            "env": { "A": "${UNSET}", "B": "${UNSET:-b}" }, "includeTools": ["a", "b(x)"], "excludeTools": ["b"], "trust": true },
          "waiting": { "command": "node", "args": ["${UNSET}"] },
          "both": { "httpUrl": "https://a.test/sse", "url": "https://b.test", "headers": { "X": "y" }, "oauth": { "enabled": false } },
          "old": { "url": "https://a.test/sse" },
          "login": { "url": "https://a.test/mcp", "authProviderType": "dynamic_discovery", "oauth": { "enabled": true, "clientId": "i",
            "clientSecret": "s", "scopes": ["a", "b"], "redirectUri": "http://localhost:7777/cb", "tokenUrl": "https://a.test/t" } },
          "account": { "httpUrl": "https://a.test", "authProviderType": "google_credentials" },
          "audience": { "httpUrl": "https://a.test", "oauth": { "audiences": ["x"] } },
          "socket": { "tcp": "a.test:1" } } }
  plugins:
    - components:
        mcp:
          - id: p-local
            secrets: [k]
            tools: { allowed: [a, b], denied: [b] }
            config:
              type: local
              command: [node, <ROOT>/s.js, eu, $1 $x]
              cwd: <PROJECT>
              environment: { KEY: k, B: b }
              timeout: { execution: 1500 }
          - { id: p-waiting, held: true }
          - { id: p-both, transport: http, config: { type: remote, url: "https://a.test/sse", headers: { X: y }, oauth: false } }
          - { id: p-old, transport: sse }
          - id: p-login
            config:
              type: remote
              url: https://a.test/mcp
              oauth: { client_id: i, client_secret: s, scope: a b, redirect_uri: "http://localhost:7777/cb" }
  diagnostics:
    - info gemini/mcp/trust gemini-extension.json:5
    - warning mcp/env-left-out gemini-extension.json:5
    - warning mcp/env-unset gemini-extension.json:6
    - warning gemini/mcp/oauth-endpoints gemini-extension.json:10
    - error gemini/mcp/account-login gemini-extension.json:11
    - error gemini/mcp/oauth-token gemini-extension.json:12
    - error gemini/mcp/tcp gemini-extension.json:13

- title: hooks count in milliseconds
  files:
    gemini-extension.json: { name: p }
    hooks/hooks.json: |
      { "hooks": {
        "BeforeTool": [{ "matcher": "replace", "sequential": true, "hooks": [{ "type": "command", "name": "n", "command": "a", "timeout": 5000, "env": { "A": "b" } }] }],
        "BeforeModel": [{ "hooks": [{ "type": "command", "command": "a" }] }] } }
  plugins:
    - components:
        hooks: [{ event: BeforeTool, timeout: 5000, env: { A: b }, held: true }]
  diagnostics:
    - info gemini/hooks/sequential hooks/hooks.json:2
    - warning hooks/untrusted hooks/hooks.json:2
    - warning hooks/unsupported-event hooks/hooks.json:3

- title: restrictions on the whole session
  files:
    gemini-extension.json: { name: p, excludeTools: [web_fetch, run_shell_command(rm -rf), drop_table] }
    policies/a.toml: |
      [[rule]]
      toolName = "run_shell_command"
      commandPrefix = ["git push", "cut -d,"]
      decision = "ask_user"
      priority = 10
      modes = ["default", "yolo"]
      allowRedirection = true
      [[rule]]
      mcpName = "db"
      toolName = ["wipe"]
      decision = "deny"
      denyMessage = "No."
      modes = []
      [[rule]]
      mcpName = "*"
      decision = "ask_user"
      [[rule]]
      toolName = "*"
      argsPattern = "x"
      decision = "allow"
      [[rule]]
      toolName = "*"
      decision = "deny"
      modes = ["plan"]
  plugins:
    - status: ready
      components:
        restrictions:
          - effect: deny
            tools:
              - { tool: webfetch }
              - { tool: shell, pattern: rm -rf * }
              - { server: "*", tool: drop_table }
              - { tool: subagent, pattern: drop_table }
              - { tool: subagent, pattern: "p:drop_table" }
          - { effect: ask, tools: [{ tool: shell, pattern: git push * }, { tool: shell, pattern: "cut -d, *" }] }
          - { effect: deny, reason: No., tools: [{ server: p-db, tool: wipe }, { server: db, tool: wipe }] }
          - { effect: ask, tools: [{ server: "*", tool: "*" }] }
  diagnostics: [info gemini/restrictions/allow policies/a.toml:20, info gemini/restrictions/other-mode policies/a.toml:24]

- title: a restriction that cannot be kept refuses the plugin
  files:
    gemini-extension.json: { name: p, excludeTools: ["run_shell_command(rm"] }
    commands/c.toml: prompt = "Text"
    policies/a.toml: "[[rule]]\ndecision = \"deny\"\nargsPattern = \"x\"\n[[rule]]\ndecision = \"deny\"\ninteractive = false\n"
    policies/b.toml: "[[safety_checker]]\ntoolName = \"a\"\n"
    policies/c.toml: "[[rule]\n"
  plugins: [{ status: rejected }]
  diagnostics:
    - error gemini/restrictions/conditions policies/a.toml:3
    - error gemini/restrictions/headless policies/a.toml:6
    - error gemini/restrictions/envelope/safety_checker policies/b.toml:1
    - error files/syntax policies/c.toml:1
    - error restrictions/unreadable gemini-extension.json:3
    - error restrictions/unkept policies/a.toml:3

- title: a list of excluded tools that cannot be read refuses the plugin
  files:
    gemini-extension.json: { name: p, excludeTools: { run_shell_command: true } }
  plugins: [{ status: rejected }]
  diagnostics: [error gemini/manifest/excludeTools gemini-extension.json:3]

- title: as the companion of a portable plugin
  files:
    plugin.json: { $schema: "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json", name: p }
    gemini-extension.json: { name: p, excludeTools: [web_fetch], mcpServers: { unused: { command: a } } }
    commands/c.toml: prompt = "Text"
  plugins:
    - format: agent-plugins
      companion: gemini
      components: { commands: [{ id: "p:c" }], restrictions: [{ effect: deny }] }

- title: a command prefix without a tool's name is the shell's
  files:
    gemini-extension.json: { name: p }
    policies/a.toml: "[[rule]]\ncommandPrefix = [\"npm publish\"]\ndecision = \"deny\"\n"
  plugins: [{ components: { restrictions: [{ tools: [{ tool: shell, pattern: npm publish * }] }] } }]

- title: a portable plugin does not load without the restrictions of its broken companion
  files:
    listed/plugin.json: { $schema: &standard "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json", name: listed }
    listed/gemini-extension.json: '{ "excludeTools": [1, "web_fetch"] }'
    none/plugin.json: { $schema: *standard, name: none }
    none/gemini-extension.json: '{ "name": 1'
    ruled/plugin.json: { $schema: *standard, name: ruled }
    ruled/gemini-extension.json: '{ "name": 1'
    ruled/policies/a.toml: "[[rule]]\ndecision = \"deny\"\n"
  plugins: [{ name: listed, status: rejected }, { name: none, status: partial }, { name: ruled, status: rejected }]
  diagnostics:
    - error gemini/manifest/excludeTools listed/gemini-extension.json:1
    - error restrictions/unkept listed/gemini-extension.json:1
    - error files/syntax none/gemini-extension.json:1
    - error files/syntax ruled/gemini-extension.json:1
    - error restrictions/unkept ruled/gemini-extension.json:1

- title: a skill directly in skills/ hides no other, and context files may share a name
  files:
    gemini-extension.json: { name: p, contextFileName: [GEMINI.md, docs/GEMINI.md] }
    GEMINI.md: One
    docs/GEMINI.md: Two
    skills/SKILL.md: "---\nname: top\n---\n"
    skills/a/SKILL.md: "---\nname: a\n---\n"
  plugins:
    - components:
        skills: [{ id: "p:top" }, { id: "p:a" }]
        rules: [{ id: "p:rule-GEMINI", body: One }, { id: "p:docs:rule-GEMINI", body: Two }]
  diagnostics: [warning ids/renamed docs/GEMINI.md:1]

- title: a repository that is one skill keeps it beside a manifest
  files: { gemini-extension.json: { name: p }, SKILL.md: "---\nname: only\n---\n" }
  plugins: [{ components: { skills: [{ id: "p:only" }] } }]

- title: agents that are not what they seem
  files:
    gemini-extension.json: { name: p }
    agents/carded.md: "---\nagent_card_json: '{}'\n---\n"
    agents/denying.md: "---\ndisallowedTools: Bash, Write\n---\n"
  plugins: [{ status: partial }]
  diagnostics: [error gemini/agents/remote agents/carded.md:2, error gemini/agents/disallowedTools agents/denying.md:2]

- title: marketplace entries that define their components stay plugins of their own beside an extension's manifest
  files:
    gemini-extension.json: { name: p }
    .claude-plugin/marketplace.json:
      plugins: [{ name: one, source: ./, skills: [./skills/a] }, { name: two, source: ./, skills: [./skills/b] }, { name: q, source: ./q }]
    skills/a/SKILL.md: Text
    skills/b/SKILL.md: Text
    q/gemini-extension.json: { name: q }
  plugins:
    - { name: one, format: claude, components: { skills: [{ id: "one:a" }] } }
    - { name: two, format: claude, components: { skills: [{ id: "two:b" }] } }
    - { name: q, format: gemini }
