# yaml-language-server: $schema=../../schemas/samples.schema.json
- title: manifest metadata, and fields that are wrong but harmless
  files:
    .claude-plugin/plugin.json:
      name: p
      version: "1"
      description: About
      keywords: one
      author: Someone
      displayName: P
      engines: {}
      binaries: tool
      dependencies: [{ name: absent }]
      surprise: 1
  plugins: [{ name: p, format: claude, version: "1", description: About, status: ready }]
  diagnostics:
    - warning common/manifest/keywords .claude-plugin/plugin.json:5
    - warning claude/manifest/binaries .claude-plugin/plugin.json:9
    - info claude/manifest/unknown .claude-plugin/plugin.json:15
    - warning manifest/dependency .claude-plugin/plugin.json:10

- title: a name that cannot start an id rejects the plugin
  files:
    .claude-plugin/plugin.json: { name: "a b" }
    commands/c.md: Text
  plugins: [{ status: rejected }]
  diagnostics: [error common/manifest/name .claude-plugin/plugin.json:2]

- title: a plugin that ships switched off
  files:
    .claude-plugin/plugin.json: { name: p, defaultEnabled: false }
    commands/c.md: Text
  plugins: [{ status: disabled }]
  diagnostics: [info manifest/off-by-default .]

- title: a skill's frontmatter
  settings: { agents: { modelAliases: { opus: acme/big } } }
  files:
    .claude-plugin/plugin.json: { name: p }
    agents/helper.md: Help
    skills/full.v2/SKILL.md: |
      ---
      name: short
      description: Use when: asked
      when_to_use: Often
      argument-hint: [file]
      arguments: first second
      allowed-tools: Bash(git add:*), Bash(${CLAUDE_PLUGIN_ROOT}/x:*) Read
      disallowed-tools: [Write]
      model: Opus
      context: fork
      agent: helper
      effort: high
      background: false
      paths: "*.ts"
      shell: bash
      license: MIT
      ---
      ${CLAUDE_SKILL_DIR} ${CLAUDE_SESSION_ID} ${HOME}
    skills/hidden/SKILL.md: "---\nUser_Invocable: no\nagent: Explore\nmodel: inherit\n---\n# Title\n"
    skills/hooked/SKILL.md: "---\nhooks: { Stop: [] }\nshell: powershell\n---\n"
    skills/unsure/SKILL.md: "---\ndescription: d\ndisable-model-invocation: maybe\n---\n"
  plugins:
    - status: partial
      components:
        agents: [{ id: "p:helper", description: Agent from p plugin }]
        skills:
          - id: "p:full-v2"
            commandNames: ["p:full-v2", "p:short"]
            listing: "Use when: asked - Often"
            argumentHint: "[file]"
            argumentNames: [first, second]
            allowedTools: [{ tool: shell, pattern: git add * }, { tool: shell, pattern: <ROOT>/x * }, { tool: read }]
            deniedTools: [{ tool: write }, { tool: patch }]
            model: acme/big
            fork: true
            agent: "p:helper"
            injection: backtick
            variables: { CLAUDE_PLUGIN_ROOT: <ROOT>, CLAUDE_PLUGIN_DATA: <DATA>, CLAUDE_PROJECT_DIR: <PROJECT>, CLAUDE_SKILL_DIR: <ROOT>/skills/full.v2 }
            sessionVariables: { CLAUDE_SESSION_ID: session, CLAUDE_EFFORT: effort }
          - { id: "p:hidden", commandNames: [], agent: explore, summary: Title, listing: null, model: null }
          - { id: "p:hooked" }
  diagnostics:
    - info common/turn/effort skills/full.v2/SKILL.md:12
    - warning common/turn/other-shell skills/hooked/SKILL.md:3
    - error common/prompt/disable-model-invocation skills/unsure/SKILL.md:3

- title: commands from folders, files and the manifest
  files:
    .claude-plugin/plugin.json:
      name: p
      commands:
        - ./more
        - ./absent
        - ../outside
        - inline: { content: Say $0, description: Inline, argumentHint: x, model: a/b, allowedTools: [Bash] }
          moved: { source: ./elsewhere/file.md }
          empty: {}
    commands/replaced.md: Text
    more/git/two words.md: Text
    more/same.md: Command
    skills/same/SKILL.md: Skill
    elsewhere/file.md: "---\ndescription: Own\n---\nBody"
  plugins:
    - status: partial
      components:
        skills: [{ id: "p:same", commandNames: [] }]
        commands:
          - { id: "p:git:two words", commandNames: ["p:git:two words", "p:git:two-words"] }
          - { id: "p:same", commandNames: ["p:same"], argumentStyle: zero-based }
          - { id: "p:inline", body: Say $0, summary: Inline, argumentHint: x, model: a/b, allowedTools: [{ tool: shell }] }
          - { id: "p:moved", summary: Own, body: Body }
  diagnostics:
    - warning files/missing .claude-plugin/plugin.json:5
    - error files/escape .claude-plugin/plugin.json:6
    - error claude/commands/inline/schema .claude-plugin/plugin.json:20

- title: agents and their limits
  files:
    .claude-plugin/plugin.json: { name: p, agents: ./agents, skills: ./skills }
    skills/s/SKILL.md: Skill
    agents/a-broken.md: "---\ntools: [Read, Grep\n---\n"
    agents/b-unclosed.md: "---\nname: x\ntools: Read\nBody"
    agents/c-isolated.md: "---\nisolation: worktree\n---\n"
    agents/d-endless.md: "---\nmaxTurns: 0\n---\n"
    agents/e-all.md: "---\ntools: '*'\ncolor: plaid\nmodel: acme/m\n---\n"
    agents/f-none.md: "---\ntools:\ncolor: #f00\n---\n"
    agents/team/file.md: |
      ---
      name: reviewer
      description: Reviews
      model: sonnet
      color: Red
      tools: Read, Bash(git:*), WebFetch(domain:example.test), Agent(p:a, Explore), mcp__plugin_p_db, mcp__own__ping, mcp__*, Nope
      disallowed-tools: Bash(rm:*) mcp__*
      maxTurns: "5"
      skills: s, other:t
      effort: low
      memory: user
      background: true
      initialPrompt: Go
      permissionMode: bypassPermissions
      ---
      In ${CLAUDE_PLUGIN_ROOT}, not ${HOME}
  plugins:
    - status: partial
      components:
        skills: [{ id: "p:s" }]
        agents:
          - { id: "p:e-all", tools: null, color: null, model: acme/m }
          - { id: "p:f-none", tools: [], color: "#ff0000" }
          - id: "p:team:reviewer"
            body: "In <ROOT>, not ${HOME}\n"
            color: "#e5484d"
            model: null
            steps: 5
            skills: ["p:s", "other:t"]
            tools:
              - { tool: read }
              - { tool: shell, pattern: git * }
              - { tool: webfetch, pattern: example.test }
              - { tool: subagent, pattern: "p:a" }
              - { tool: subagent, pattern: explore }
              - { server: p-db, tool: "*" }
              - { server: own, tool: ping }
            deniedTools: [{ tool: shell }, { server: "*", tool: "*" }]
  diagnostics:
    - error common/agent/tools agents/a-broken.md:2
    - error common/agent/tools agents/b-unclosed.md:3
    - warning common/agent/name agents/b-unclosed.md:2
    - error common/agent/isolation agents/c-isolated.md:2
    - error common/agent/maxTurns agents/d-endless.md:2
    - warning common/agent/color agents/e-all.md:3
    - info common/agent/tools agents/team/file.md:6
    - info common/agent/effort agents/team/file.md:10
    - info common/agent/memory agents/team/file.md:11
    - warning common/agent/not-for-plugins agents/team/file.md:14
    - info agents/no-tools agents/f-none.md:2
    - warning models/alias agents/team/file.md:4

- title: servers from a bare map and the manifest, where a later name wins
  env: { TOKEN: secret, EMPTY: "" }
  settings: { plugins: { p: { mcp: { allowEnv: [TOKEN] } } } }
  files:
    .claude-plugin/plugin.json: { name: p, mcpServers: [./tool.mcpb, { twice: { command: later, disabled: true } }] }
    .mcp.json: |
      { "twice": { "command": "earlier" },
        "local": { "command": "${CLAUDE_PLUGIN_ROOT}/run", "args": ["${EMPTY:-x}", "${NONE:-y}", "$TOKEN", "${env:TOKEN}"],
          "env": { "A": "${TOKEN}", "B": "x${NONE}" }, "cwd": "/", "timeout": 5000, "alwaysLoad": true, "note": "n" },
        "remote": { "type": "http", "url": "https://example.test", "headers": { "Authorization": "Bearer ${TOKEN}" }, "timeout": 5,
          "oauth": { "clientId": "id", "clientSecret": "s", "callbackPort": 8080, "scopes": "a b", "authServerMetadataUrl": "https://example.test/m" } },
        "public": { "url": "https://example.test", "oauth": false, "enabled": false },
        "socket": { "type": "ws", "url": "wss://example.test" },
        "helped": { "type": "http", "url": "https://example.test", "headersHelper": "x" },
        "typo": { "command": "a", "args": "b" },
        "hollow": {},
        "away": { "command": "${CLAUDE_PLUGIN_ROOT}/../run" },
        "a.b": { "command": "a" },
        "a b": { "command": "b" } }
  plugins:
    - status: partial
      components:
        mcp:
          - id: p-twice
            config:
              type: local
              command: [later]
              disabled: true
              environment: { CLAUDE_PLUGIN_ROOT: <ROOT>, CLAUDE_PLUGIN_DATA: <DATA>, CLAUDE_PROJECT_DIR: <PROJECT> }
          - id: p-local
            config:
              type: local
              command: [<ROOT>/run, "", y, $TOKEN, "${env:TOKEN}"]
              environment: { A: secret, CLAUDE_PLUGIN_ROOT: <ROOT>, CLAUDE_PLUGIN_DATA: <DATA>, CLAUDE_PROJECT_DIR: <PROJECT> }
              timeout: { execution: 5000 }
          - id: p-remote
            config:
              type: remote
              url: https://example.test
              headers: { Authorization: Bearer secret }
              oauth: { client_id: id, client_secret: s, callback_port: 8080, scope: a b, auth_server_metadata_url: https://example.test/m }
          - { id: p-public, config: { type: remote, url: https://example.test, oauth: false, disabled: true } }
          - { id: p-a.b }
  diagnostics:
    - error claude/mcp/bundle .claude-plugin/plugin.json:4
    - info claude/mcp/cwd .mcp.json:3
    - error common/server/websocket .mcp.json:7
    - error claude/mcp/headersHelper .mcp.json:8
    - error common/server/args .mcp.json:9
    - warning mcp/env-left-out .mcp.json:3
    - error mcp/incomplete .mcp.json:10
    - error mcp/escape .mcp.json:11
    - error mcp/name-clash .mcp.json:13

- title: the environment reaches a remote server only with consent
  env: { TOKEN: secret }
  files:
    .claude-plugin/plugin.json: { name: p }
    .mcp.json: |
      { "mcpServers": {
        "header": { "url": "https://example.test", "headers": { "A": "${TOKEN:-none}" } },
        "url": { "url": "https://example.test/?k=${TOKEN}" },
        "oauth": { "url": "https://example.test", "oauth": { "clientSecret": "${TOKEN}" } },
        "unset": { "command": "a", "args": ["${NONE}"] },
        "default": { "url": "https://example.test", "headers": { "A": "${NONE:-none}" } } } }
  plugins:
    - status: needs-setup
      components:
        mcp:
          - { id: p-header, held: true, config: null }
          - { id: p-url, held: true, config: null }
          - { id: p-oauth, held: true, config: null }
          - { id: p-unset, held: true, config: null }
          - { id: p-default, config: { type: remote, url: https://example.test, headers: { A: none } } }
  diagnostics:
    - warning mcp/env-consent .mcp.json:2
    - warning mcp/env-consent .mcp.json:3
    - warning mcp/env-consent .mcp.json:4
    - warning mcp/env-unset .mcp.json:5

- title: options hold back or refuse only what uses them
  env: { MY_KEY: secret }
  settings: { plugins: { p: { configuration: { userConfig: { key: { env: MY_KEY }, size: 99, mode: fast, leaked: literal } } } } }
  files:
    .claude-plugin/plugin.json:
      name: p
      userConfig:
        key: { type: string, title: Key, description: d, sensitive: true }
        leaked: { type: string, sensitive: true }
        size: { type: number, min: 1, max: 9 }
        mode: { type: string, options: [fast, slow] }
        tags: { type: string, multiple: true, default: [a, b] }
        needed: { type: directory, required: true }
        optional: { type: string }
    commands/a-plain.md: ${user_config.mode} ${user_config.tags} ${user_config.optional}
    commands/b-needy.md: ${user_config.needed}
    commands/c-secret.md: "---\ndescription: ${user_config.key}\n---\n"
    .mcp.json: |
      { "keyed": { "url": "https://example.test", "headers": { "K": "${user_config.key}${user_config.optional}" } },
        "sized": { "command": "a", "args": ["${user_config.size}"] },
        "leaky": { "command": "a", "args": ["${user_config.leaked}"] },
        "stray": { "command": "a", "args": ["${user_config.undeclared}"] } }
  plugins:
    - status: partial
      components:
        commands:
          - id: "p:a-plain"
            held: null
            variables: { CLAUDE_PLUGIN_ROOT: <ROOT>, CLAUDE_PLUGIN_DATA: <DATA>, CLAUDE_PROJECT_DIR: <PROJECT>, user_config.mode: fast, user_config.tags: "a,b" }
          - { id: "p:b-needy", held: true }
        mcp:
          - { id: p-keyed, config: { type: remote, url: https://example.test, headers: { K: secret } } }
          - { id: p-sized, held: true }
          - { id: p-leaky, held: true }
  diagnostics:
    - warning options/missing commands/b-needy.md:1
    - error options/secret-in-text commands/c-secret.md:2
    - warning options/missing .mcp.json:2
    - warning options/missing .mcp.json:3
    - error options/undeclared .mcp.json:4

- title: hooks are held back until they are trusted
  files:
    .claude-plugin/plugin.json: { name: p, hooks: [./hooks/hooks.json, { Stop: [{ hooks: [{ type: prompt, prompt: Done?, model: m }] }] }] }
    hooks/hooks.json: |
      { "description": "d", "modules": "./mod.ts", "hooks": {
        "PreToolUse": [{ "matcher": "Bash", "hooks": [
          { "type": "command", "command": "a", "args": [], "if": "Bash(git *)", "timeout": 2, "onFailure": "block", "shell": "bash", "once": true },
          { "type": "command", "command": "b", "async": true, "asyncRewake": true, "rewakeMessage": "m", "statusMessage": "s" },
          { "type": "http", "url": "https://example.test", "headers": {}, "allowedEnvVars": ["A"] },
          { "type": "mcp_tool", "server": "s", "tool": "t", "input": {} },
          { "type": "telepathy" } ] }] } }
  plugins:
    - status: partial
      components:
        hooks:
          - { event: PreToolUse, matcher: Bash, condition: [{ tool: shell, pattern: git * }], timeout: 2000, failClosed: true, held: true }
          - { event: PreToolUse, background: true, wakes: true }
          - { handler: http, headerEnv: [A] }
          - { handler: mcp_tool, tool: t }
          - { event: Stop, prompt: Done? }
  diagnostics:
    - warning common/hook/envelope/modules hooks/hooks.json:1
    - error common/hook/type hooks/hooks.json:7
    - warning models/alias .claude-plugin/plugin.json:12
    - warning hooks/untrusted hooks/hooks.json:3

- title: a trusted hook runs unless something is wrong with it, and each fault is named
  settings: { plugins: { p: { hooks: { trusted: true } } } }
  env: { TOKEN: x }
  files:
    .claude-plugin/plugin.json: { name: p, userConfig: { key: { type: string, title: t, description: d, required: true } } }
    skills/s/SKILL.md: "---\nhooks:\n  Stop: [{ hooks: [{ command: a, once: true }] }]\n---\n"
    hooks/hooks.json: |
      { "hooks": {
        "Stop": [{ "hooks": [{ "command": "fine" }, { "type": "http" }] }],
        "Setup": [{ "hooks": [{ "command": "a" }] }],
        "pretooluse": [{ "hooks": [{ "command": "a" }] }],
        "PreToolUse": [{ "matcher": "(", "hooks": [{ "command": "a" }] }, { "matcher": "(?i)bash", "hooks": [{ "command": "a" }] }],
        "PostToolUse": [{ "hooks": [{ "command": "a ${user_config.key}" }] }],
        "SessionEnd": [{ "hooks": [{ "type": "http", "url": "https://example.com", "headers": { "A": "$TOKEN" }, "allowedEnvVars": [ "TOKEN" ] }] }],
        "PreCompact": [{ "hooks": [{ "type": "http", "url": "https://example.com", "headers": { "A": "$UNSET" }, "allowedEnvVars": [ "UNSET" ] }] }] } }
  plugins:
    - status: partial
      components:
        skills: [{ id: "p:s" }]
        hooks:
          - { event: Stop, held: null }
          - { event: PreToolUse, held: null }
          - { event: PostToolUse, held: true, launch: null }
          - { event: SessionEnd, held: true, launch: null }
          - { event: PreCompact, held: true }
          - { event: Stop, skill: "p:s", once: true, held: null }
  diagnostics:
    - error hooks/incomplete hooks/hooks.json:2
    - warning hooks/unsupported-event hooks/hooks.json:3
    - warning hooks/unknown-event hooks/hooks.json:4
    - error hooks/matcher hooks/hooks.json:5
    - warning options/missing hooks/hooks.json:6
    - warning hooks/env-consent hooks/hooks.json:7
    - warning hooks/env-unset hooks/hooks.json:8

- title: the other kinds load, wait or are reported
  files:
    .claude-plugin/plugin.json: |
      { "name": "p", "outputStyles": "./styles", "workflows": "./flows",
        "experimental": { "themes": "./looks", "monitors": [{ "name": "m", "command": "a", "description": "d", "when": "always" }] },
        "lspServers": { "go": { "command": "gopls", "args": [], "env": {}, "extensionToLanguage": { ".go": "go" }, "initializationOptions": {}, "transport": "stdio", "settings": {} } },
        "channels": [{ "server": "chat", "displayName": "Chat" }],
        "settings": { "agent": "a", "subagentStatusLine": {} } }
    styles/file.md: "---\nname: terse\ndescription: d\nkeep-coding-instructions: true\nforce-for-plugin: false\n---\nBe terse."
    flows/scan.js: throw new Error("never evaluated")
    looks/dusk.json: "{}"
    bin/tool: "#!/bin/sh"
  plugins:
    - status: partial
      components:
        styles: [{ id: "p:terse", body: Be terse., keepsCodingInstructions: true, forced: false }]
        monitors: [{ id: "p:m", held: true }]
        lsp: [{ id: "p:go", obstacles: ["OpenCode's config would lose `settings`."] }]
        executables: [{ id: "p:tool", folder: <ROOT>/bin }]
        workflows: [{ id: "p:scan" }]
        themes: [{ id: "p:dusk" }]
        channels: [{ id: "p:chat" }]
  diagnostics:
    - warning monitors/untrusted .claude-plugin/plugin.json:2
    - warning unsupported/lsp .claude-plugin/plugin.json:3
    - warning unsupported/workflows flows/scan.js:1
    - warning unsupported/themes looks/dusk.json:1
    - warning unsupported/channels .claude-plugin/plugin.json:4
    - warning claude/defaults/agent .claude-plugin/plugin.json:5

- title: a monitor that uses an option is refused
  files:
    .claude-plugin/plugin.json: '{ "name": "p" }'
    monitors/monitors.json: '[{ "name": "m", "command": "tail ${user_config.token}" }]'
  plugins: [{ status: partial }]
  diagnostics:
    - error claude/monitors/option monitors/monitors.json:1

- title: a folder with commands and no manifest
  files:
    commands/c.md: Text
    skills/s/SKILL.md: Text
  plugins: [{ name: p, format: claude, components: { commands: [{ id: "p:c" }], skills: [{ id: "p:s" }] } }]

- title: a tool list that runs into other text refuses its agent
  files:
    agents/alias.md: "---\ndisallowedTools: *base\n---\n"
    agents/joined.md: "---\ntools: Read disallowedTools: Bash\n---\n"
    agents/prose.md: "---\ntools: Read\n\nYou may not use Bash\n\n---\nMore"
  plugins: [{ status: partial }]
  diagnostics:
    - error common/agent/disallowedTools agents/alias.md:2
    - error common/agent/tools agents/joined.md:2
    - error common/agent/tools agents/prose.md:2

- title: text that YAML takes for a mapping is text, and restricts no less
  files:
    commands/a.md: "---\nArgument_Hint: [optional: branch]\ndescription: {{name}}\n---\n"
    agents/a.md: "---\ntools: [Bash(echo a: b), Read]\n---\n"
    agents/b.md: "---\ndisallowedTools: { Bash: true }\n---\n"
  plugins:
    - components:
        commands: [{ argumentHint: "[optional: branch]", description: "{{name}}" }]
        agents: [{ tools: [{ tool: shell, pattern: "echo a: b" }, { tool: read }] }]
  diagnostics: [error common/agent/disallowedTools agents/b.md:2]

- title: an empty field asks for nothing
  files:
    agents/a.md: "---\nisolation:\nhooks: {}\n---\n"
    commands/a.md: "---\nhooks: []\n---\n"
    .mcp.json: { a: { url: https://example.test, headersHelper: "" } }
  plugins:
    - status: ready
      components: { commands: [{ id: "p:a" }], agents: [{ id: "p:a" }], mcp: [{ id: p-a }] }

- title: namesakes are copies only when every field agrees
  files:
    agents/a.md: "---\nname: x\n---\nText"
    agents/b.md: "---\nname: x\ntools: Read\n---\nText"
    agents/c.md: "---\nname: x\n---\nText"
    agents/._a.md: Attributes from macOS
  plugins:
    - components:
        agents: [{ id: "p:x" }, { id: "p:b" }]
  diagnostics: [warning ids/renamed agents/b.md:2]

- title: a model's suffix is left off, and a resource name is no provider
  settings: { agents: { modelAliases: { sonnet: a/b } } }
  files:
    commands/a.md: "---\nmodel: sonnet[1m]\n---\n"
    commands/b.md: "---\nmodel: Inherit\n---\n"
    commands/c.md: "---\nmodel: arn:aws:bedrock:us-east-1:1:profile/x\n---\n"
  plugins:
    - components:
        commands: [{ model: a/b }, { model: null }, { model: null }]
  diagnostics: [warning models/alias commands/c.md:2]

- title: servers in a list, outside their wrapper, or with an empty command
  env: { EMPTY: "" }
  files:
    .claude-plugin/plugin.json: { name: p, mcpServers: ./list.json }
    .mcp.json: { mcpServers: { empty: { command: "${EMPTY}" }, remark: text }, outside: { command: run } }
    list.json: { mcpServers: [{ name: a, command: run }] }
  plugins: [{ status: partial }]
  diagnostics:
    - error mcp/invalid .mcp.json:4
    - error claude/mcp/schema .mcp.json:6
    - warning claude/mcp/outside .mcp.json:8
    - error claude/mcp/schema list.json:2

- title: a host outside the policy is refused before consent is asked for
  env: { TOKEN: secret, HOST: other.test }
  settings: { policy: { mcp: { remoteHosts: [example.test] } }, plugins: { p: { mcp: { allowEnv: [HOST] } } } }
  files:
    .claude-plugin/plugin.json: { name: p }
    .mcp.json:
      a: { url: https://other.test, headers: { A: "${TOKEN}" } }
      b: { url: "https://${HOST}" }
  plugins: [{ status: partial }]
  diagnostics: [error policy/remote-hosts .mcp.json:3, error policy/remote-hosts .mcp.json:9]

- title: a setting for no option is reported, and an option's name may hold a hyphen
  settings: { plugins: { p: { configuration: { userConfig: { regoin: us } } } } }
  files:
    .claude-plugin/plugin.json:
      name: p
      userConfig: { region: { type: string, default: null }, my-team: { type: string, default: blue } }
    commands/a.md: "---\ndescription: For ${user_config.my-team}\n---\n"
  plugins:
    - status: ready
      components:
        commands: [{ description: For blue }]
  diagnostics: [warning options/unknown .]

- title: a style with no text is refused
  files:
    .claude-plugin/plugin.json: { name: p }
    output-styles/blank.md: "---\ndescription: d\n---\n"
  plugins: [{ status: partial }]
  diagnostics: [error styles/empty output-styles/blank.md:1]
