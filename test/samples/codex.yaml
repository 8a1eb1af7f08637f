# yaml-language-server: $schema=../../schemas/samples.schema.json
- title: skills at depth, named by frontmatter, beside declared ones
  files:
    .codex-plugin/plugin.json: { name: p, skills: ./more/, commands: ./commands, agents: ./agents, interface: {} }
    skills/a/SKILL.md: "---\nname: Nice Name\ndescription: d\n---\n${PLUGIN_ROOT} ${CLAUDE_PLUGIN_DATA} ${CLAUDE_SKILL_DIR}"
    skills/a/deep/b/SKILL.md: "---\nname: Nice Name\ndescription: d\n---\nOther"
    skills/.hidden/SKILL.md: Text
    more/manual/SKILL.md: "---\ndescription: d\n---\n"
    more/manual/agents/openai.yaml: |
      interface: { display_name: M }
      dependencies: {}
      policy: { allow_implicit_invocation: false, products: [codex] }
    more/sloppy/SKILL.md: "---\ndescription: d\n---\n"
    more/sloppy/agents/openai.yaml: |
      interface:
        short_description: Use when: x
      policy:
        allow_implicit_invocation: false
    commands/c.md: Do $1
    agents/g.md: Agent
    agents/openai.yaml: "interface: {}"
  plugins:
    - format: codex
      status: ready
      components:
        skills:
          - id: "p:Nice Name"
            commandNames: ["p:Nice Name", "p:Nice-Name"]
            argumentStyle: appended
            injection: null
            variables: { PLUGIN_ROOT: <ROOT>, CLAUDE_PLUGIN_ROOT: <ROOT>, PLUGIN_DATA: <DATA>, CLAUDE_PLUGIN_DATA: <DATA> }
          - { id: "p:a:deep:b" }
          - { id: "p:manual", manualOnly: true }
          - { id: "p:sloppy", manualOnly: true }
        commands: [{ id: "p:c", argumentStyle: one-based }]
        agents: [{ id: "p:g" }]
  diagnostics: [warning ids/renamed skills/a/deep/b/SKILL.md:2]

- title: servers, with seconds as milliseconds and credentials by consent
  env: { TOKEN: secret, TEAM: blue }
  settings: { plugins: { p: { mcp: { allowEnv: [TOKEN, TEAM] } } } }
  files:
    .codex-plugin/plugin.json: { name: p, mcpServers: ./.mcp.json }
    .mcp.json:
      mcpServers:
        local:
          { command: ./run, cwd: ., startup_timeout_sec: 1.5, startup_timeout_ms: 9, tool_timeout_sec: 60, required: true, env_vars: [] }
        remote:
          type: sse
          url: https://example.test/mcp
          http_headers: { A: b }
          env_http_headers: { X-Team: TEAM }
          bearer_token_env_var: TOKEN
          auth: oauth
          oauth: { client_id: id, client_secret: s, callback_port: 1, callback_url: http://localhost:1/cb }
          scopes: [a, b]
          oauth_resource: https://example.test
          startup_timeout_ms: 900
          default_tools_approval_mode: approve
          tools: { "*": { approval_mode: auto, output_token_limit: 5 } }
  plugins:
    - status: ready
      components:
        mcp:
          - id: p-local
            config:
              type: local
              command: [<ROOT>/run]
              cwd: <ROOT>
              environment: { PLUGIN_ROOT: <ROOT>, CLAUDE_PLUGIN_ROOT: <ROOT>, PLUGIN_DATA: <DATA>, CLAUDE_PLUGIN_DATA: <DATA> }
              timeout: { startup: 1500, execution: 60000 }
          - id: p-remote
            config:
              type: remote
              url: https://example.test/mcp
              headers: { A: b, X-Team: blue, Authorization: Bearer secret }
              oauth: { client_id: id, client_secret: s, callback_port: 1, redirect_uri: http://localhost:1/cb, scope: a b }
              timeout: { startup: 900 }

- title: a restriction is kept, or refuses its server
  files:
    .codex-plugin/plugin.json: { name: p }
    .mcp.json: |
      { "a": { "command": "a", "enabled_tools": [] },
        "b": { "command": "a", "disabled_tools": ["rm"] },
        "c": { "command": "a", "default_tools_approval_mode": "writes" },
        "d": { "command": "a", "tools": { "*": {}, "rm": { "approval_mode": "prompt" } } },
        "e": { "command": "a", "env_vars": [{ "name": "A" }] },
        "f": { "url": "https://example.test", "auth": "chatgpt" },
        "g": { "url": "https://example.test", "bearer_token": "x" },
        "h": { "url": "https://example.test", "http_headers_helper": "x" },
        "i": { "url": "https://example.test", "oauth_resource": "https://other.test" },
        "j": { "url": "https://example.test", "command": "a" },
        "k": { "command": "a", "cwd": ".." },
        "l": { "command": "a", "Enabled_Tools": ["x"] } }
  plugins:
    - status: partial
      components:
        mcp:
          - { id: p-a, tools: { allowed: [] } }
          - { id: p-b, tools: { denied: [rm] } }
          - { id: p-c, tools: { asks: true } }
          - { id: p-d, tools: { asksByTool: { rm: true } } }
          - { id: p-e, tools: null, inheritedEnv: [A] }
          - { id: p-l, tools: { allowed: [x] } }
  diagnostics:
    - error codex/mcp/account-login .mcp.json:6
    - error codex/mcp/bearer_token .mcp.json:7
    - error codex/mcp/http_headers_helper .mcp.json:8
    - error codex/mcp/two-transports .mcp.json:10
    - info mcp/asks-for-reads .mcp.json:3
    - error mcp/oauth-resource .mcp.json:9
    - error mcp/escape .mcp.json:11

- title: an app is a server only through its endpoint
  settings:
    plugins: { p: { mcp: { appEndpoints: { id_a: { url: https://example.test/a }, id_d: { url: http://example.test } } } } }
  files:
    .codex-plugin/plugin.json: { name: p, apps: ./.app.json }
    .mcp.json: { c: { url: https://example.test/c } }
    .app.json: |
      { "apps": { "a": { "id": "id_a", "capabilities": [] },
        "b": { "id": "id_b" },
        "c": { "id": "id_c" },
        "d": { "id": "id_d" } } }
  plugins:
    - status: partial
      components:
        mcp: [{ id: p-c }, { id: p-a, config: { type: remote, url: https://example.test/a } }]
  diagnostics: [warning apps/no-endpoint .app.json:2, error apps/endpoint .app.json:4]

- title: an empty hooks object switches the default file off
  files:
    .codex-plugin/plugin.json: { name: p, hooks: {} }
    hooks/hooks.json: &hooks { hooks: { Stop: [{ hooks: [{ type: command, command: a, commandWindows: b }] }] } }
  plugins: [{ status: ready }]

- title: an empty hooks list does not
  files:
    .codex-plugin/plugin.json: { name: p, hooks: [] }
    hooks/hooks.json: *hooks
  plugins: [{ components: { hooks: [{ event: Stop, windowsCommand: b }] } }]
  diagnostics: [warning codex/manifest/hooks .codex-plugin/plugin.json:3, warning hooks/untrusted hooks/hooks.json:6]

- title: a null field is an absent one, but a null variable is wrong
  files:
    .codex-plugin/plugin.json: { name: p, description: null, skills: null }
    .mcp.json:
      local: { command: run, url: null, cwd: null, env: null, enabled_tools: null, bearer_token: null, tool_timeout_sec: null }
      remote: { url: https://example.test/mcp, auth: null, oauth: { client_id: id, callback_port: null } }
      wrong: { command: run, env: { A: null } }
  plugins:
    - components:
        mcp:
          - { id: p-local }
          - { id: p-remote, config: { type: remote, url: https://example.test/mcp, oauth: { client_id: id } } }
  diagnostics: [error common/server/env .mcp.json:22]

- title: an OAuth resource that is the server's origin in another spelling
  files:
    .codex-plugin/plugin.json: { name: p }
    .mcp.json:
      a: { url: https://example.test/mcp, oauth_resource: "https://Example.test:443/", tool_timeout_sec: 0 }
  plugins:
    - components:
        mcp: [{ id: p-a, config: { type: remote, url: https://example.test/mcp } }]
  diagnostics: [warning codex/mcp/tool_timeout_sec .mcp.json:5]

- title: a broken sidecar costs its skill only when the policy cannot be read
  files:
    .codex-plugin/plugin.json: { name: p }
    skills/doubtful/SKILL.md: Text
    skills/doubtful/agents/openai.yaml: "policy:\n  allow_implicit_invocation: false\n  note: a: b\n"
    skills/prose/SKILL.md: Text
    skills/prose/agents/openai.yaml: To be written
    skills/styled/SKILL.md: Text
    skills/styled/agents/openai.yaml: "```yaml\ninterface:\n  display_name: S\n```\n"
  plugins:
    - components:
        skills: [{ id: "p:prose" }, { id: "p:styled" }]
  diagnostics: [error common/skill/sidecar/schema skills/doubtful/agents/openai.yaml:1]

- title: an empty bearer token holds its server back
  settings: { plugins: { p: { mcp: { allowEnv: [TOKEN] } } } }
  env: { TOKEN: "" }
  files:
    .codex-plugin/plugin.json: { name: p }
    .mcp.json:
      a: { url: https://example.test/mcp, bearer_token_env_var: TOKEN }
  plugins: [{ status: needs-setup, components: { mcp: [{ id: p-a, held: true }] } }]
  diagnostics: [warning mcp/env-unset .mcp.json:4]
