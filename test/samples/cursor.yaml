# yaml-language-server: $schema=../../schemas/samples.schema.json
- title: rules in each of their four modes
  files:
    .cursor-plugin/plugin.json: { name: p, rules: rules, displayName: P }
    rules/always.mdc: "---\nalwaysApply: true\nglobs:\n---\nAlways"
    rules/asked.md: "---\ndescription: When asked\n---\nAsked"
    rules/manual.markdown: Manual
    rules/sub/typed.mdc: "---\ndescription: Types\nglobs: **/*.{ts,tsx}, my docs/*\n---\nTyped"
  plugins:
    - format: cursor
      status: ready
      components:
        rules:
          - { id: "p:rule-always", always: true, body: Always, listing: null }
          - { id: "p:rule-asked", listing: When asked }
          - { id: "p:rule-manual", listing: null }
          - id: "p:rule-typed"
            globs: ["**/*.{ts,tsx}", "my docs/*"]
            listing: Types (Applies to files matching **/*.{ts,tsx}, my docs/*)

- title: declared paths replace the defaults, and may be globs
  files:
    .cursor-plugin/plugin.json: { name: p, skills: "packs/*-skill", commands: [prompts], agents: team/*.mdc, hooks: h.json }
    skills/unused/SKILL.md: Text
    packs/one-skill/SKILL.md: "---\nname: One Skill\ndescription: d\npaths: '*.ts'\nicon: x\n---\n"
    packs/other/SKILL.md: Text
    prompts/c.txt: Do $1
    team/a.mdc: "---\nreadonly: true\nis_background: true\nmodel: a/b[effort=high]\n---\n"
    team/b.md: Text
    h.json: |
      { "version": 1, "hooks": { "stop": [{ "command": "a", "failClosed": true, "loop_limit": null, "if": "Bash(git *)" }] } }
  plugins:
    - components:
        skills: [{ id: "p:one-skill", commandNames: ["p:one-skill"] }]
        commands: [{ id: "p:c", argumentStyle: one-based, injection: null }]
        agents: [{ id: "p:a", readonly: true, model: a/b }]
        hooks: [{ event: stop, failClosed: true, condition: [{ tool: shell, pattern: git * }] }]
  diagnostics: [info cursor/skills/paths packs/one-skill/SKILL.md:4, warning hooks/untrusted h.json:1]

- title: variables are secrets unless made public
  env: { MY_ID: id, FROM_ENV: e }
  settings:
    plugins:
      p: { configuration: { variables: { CLIENT_ID: { env: MY_ID }, TEAM: blue }, publicVariables: [TEAM] } }
  files:
    .cursor-plugin/plugin.json:
      name: p
      mcpServers: ./servers.json
      variables:
        type: object
        required: [CLIENT_ID, MISSING, FROM_ENV]
        properties:
          CLIENT_ID: { type: string, title: Id, description: d }
          TEAM: { type: string, enum: [blue] }
          PORT: { type: integer, default: 80, minimum: 1, maximum: 99 }
          MISSING: { type: string }
          FROM_ENV: { type: string }
    rules/public.mdc: Team ${TEAM}, not ${HOME}
    rules/secret.mdc: ${CLIENT_ID}
    servers.json: |
      { "mcpServers": {
        "auth": { "url": "https://example.test:${PORT}/", "auth": { "CLIENT_ID": "${CLIENT_ID}", "CLIENT_SECRET": "s", "scopes": ["a"] } },
        "local": { "command": "a", "args": ["${workspaceFolderBasename}${/}${env:FROM_ENV}", "${FROM_ENV}"], "cwd": "${workspaceFolder}" },
        "needy": { "url": "${MISSING}" },
        "sly": { "url": "https://example.test/${FROM_ENV}" },
        "filed": { "command": "a", "envFile": ".env" },
        "picky": { "command": "a", "enabledTools": ["x"] } } }
  plugins:
    - status: partial
      components:
        rules: [{ id: "p:rule-public", body: "Team blue, not ${HOME}" }]
        mcp:
          - id: p-auth
            config: { type: remote, url: "https://example.test:80/", oauth: { client_id: id, client_secret: s, scope: a } }
          - id: p-local
            config:
              type: local
              command: [a, project/e, e]
              cwd: <PROJECT>
              environment: { CURSOR_PLUGIN_ROOT: <ROOT>, CLAUDE_PLUGIN_ROOT: <ROOT> }
          - { id: p-needy, held: true }
          - { id: p-sly, held: true }
          - { id: p-filed, held: true }
          - { id: p-picky, tools: { allowed: [x] } }
  diagnostics:
    - error options/secret-in-text rules/secret.mdc:1
    - warning options/missing servers.json:4
    - warning mcp/env-consent servers.json:5
    - warning mcp/env-file-missing servers.json:6

- title: a root skill and .mcp.json stand in for the defaults
  files:
    .cursor-plugin/plugin.json: { name: p }
    SKILL.md: "---\nname: solo\n---\n"
    .mcp.json: { mcpServers: { s: { command: a } } }
  plugins: [{ components: { skills: [{ id: "p:solo" }], mcp: [{ id: p-s }] } }]

- title: globs in brackets or braces without quotes
  files:
    .cursor-plugin/plugin.json: { name: p }
    rules/a.mdc: "---\nglobs: [*.ts, **/*.{js,jsx}]\n---\n"
    rules/b.mdc: "---\nglobs: {a.ts,b.ts}\n---\n"
    rules/c.mdc: "---\nglobs: [a-z]*.[ch]\n---\n"
    rules/d.mdc: "---\nglobs: [*.[ch], docs/**]\n---\n"
  plugins:
    - components:
        rules:
          - { globs: ["*.ts", "**/*.{js,jsx}"] }
          - { globs: ["{a.ts,b.ts}"] }
          - { globs: ["[a-z]*.[ch]"] }
          - { globs: ["*.[ch]", "docs/**"] }

- title: other spellings of streamable HTTP
  files:
    .cursor-plugin/plugin.json: { name: p }
    mcp.json:
      mcpServers:
        a: { type: streamableHttp, url: https://example.test }
        b: { type: streamable_http, url: https://example.test }
  plugins:
    - components:
        mcp: [{ transport: http }, { transport: http }]

- title: a default that breaks its variable's keywords holds back what uses it
  settings:
    plugins: { p: { configuration: { publicVariables: [FIXED, RATE, TAGS] } } }
  files:
    .cursor-plugin/plugin.json:
      name: p
      variables:
        properties:
          FIXED: { type: string, const: ab, minLength: 1, maxLength: 2 }
          RATE: { type: number, default: 1, exclusiveMinimum: 0, exclusiveMaximum: 1 }
          TAGS: { type: array, default: [1, 2], items: { type: integer }, minItems: 1, maxItems: 2 }
          SHAPE: { type: object, properties: { a: { type: string } }, required: [a] }
    rules/bad.mdc: ${RATE}
    rules/good.mdc: ${FIXED} ${TAGS}
  plugins: [{ status: needs-setup, components: { rules: [{ held: true }, { body: "ab 1,2" }] } }]
  diagnostics: [warning options/missing rules/bad.mdc:1]

- title: a glob that matches nothing is reported
  files:
    .cursor-plugin/plugin.json: |
      { "name": "p", "rules": ["r/*.mdc",
        "r/*.md"],
        "skills": "r/*",
        "agents": "absent/*" }
    r/a.mdc: Text
  plugins: [{ components: { rules: [{ id: "p:rule-a" }] } }]
  diagnostics:
    - warning files/missing .cursor-plugin/plugin.json:2
    - warning files/missing .cursor-plugin/plugin.json:3
    - warning files/missing .cursor-plugin/plugin.json:4
