# yaml-language-server: $schema=../../schemas/samples.schema.json
- title: a portable plugin with every field
  files:
    plugin.json:
      $schema: &plugin https://agent-plugins.org/schemas/1.0.0/plugin.schema.json
      name: p
      version: 1.2.0
      description: Portable
      keywords: [a]
      author: { name: A }
      license: MIT
      extensions: { com.example: { anything: 1 } }
      colour: red
    skills/greet/SKILL.md: |
      ---
      name: greet
      description: Greets
      license: MIT
      allowed-tools: Read
      ---
      Hello ${PLUGIN_ROOT}
    skills/manual/SKILL.md: |
      ---
      name: manual
      description: Manual
      argument-hint: who
      disable-model-invocation: true
      version: 1
      ---
    mcp.json:
      $schema: &mcp https://agent-plugins.org/schemas/1.0.0/mcp.schema.json
      mcpServers:
        local:
          type: stdio
          command: ./bin/serve
          args: ["${PLUGIN_DATA}/db", "${HOME}"]
          env: { CONFIG: "${PLUGIN_ROOT}/c.json" }
          cwd: ${PLUGIN_DATA}/work
        remote: { type: streamable-http, url: "https://example.test/${PLUGIN_ROOT}", headers: { X-Team: a, Accept: b } }
  plugins:
    - name: p
      format: agent-plugins
      version: 1.2.0
      status: ready
      components:
        skills:
          - { id: "p:greet", listing: Greets, body: "Hello ${PLUGIN_ROOT}\n", variables: {}, argumentStyle: appended }
          - { id: "p:manual", manualOnly: true, argumentHint: who, commandNames: ["p:manual"] }
        mcp:
          - id: p-local
            config:
              type: local
              command: [<ROOT>/bin/serve, <DATA>/db, "${HOME}"]
              cwd: <DATA>/work
              environment: { CONFIG: <ROOT>/c.json, PLUGIN_ROOT: <ROOT>, PLUGIN_DATA: <DATA> }
          - id: p-remote
            config: { type: remote, url: "https://example.test/${PLUGIN_ROOT}", headers: { X-Team: a } }
  diagnostics:
    - warning agent-plugins/manifest/unknown plugin.json:18
    - warning agent-plugins/skills/vendor-keys skills/manual/SKILL.md:4
    - warning agent-plugins/skills/unknown skills/manual/SKILL.md:6

- title: a bad skill or server costs only itself
  files:
    plugin.json: { $schema: *plugin, name: p }
    skills/good/SKILL.md: "---\nname: good\ndescription: d\n---\n"
    skills/loose/SKILL.md: "---\nname: loose\ndescription: Use when: x\n---\n"
    skills/other/SKILL.md: "---\ndescription: d\nname: different\n---\n"
    skills/silent/SKILL.md: "---\nname: silent\n---\n"
    mcp.json: |
      { "$schema": "https://agent-plugins.org/schemas/1.0.0/mcp.schema.json", "mcpServers": {
        "shell": { "type": "stdio", "command": "node server.js" },
        "plain": { "type": "streamable-http", "url": "http://example.test" },
        "extra": { "type": "stdio", "command": "a", "timeout": 1 },
        "away": { "type": "stdio", "command": "./../a" },
        "legacy": { "type": "sse", "url": "https://example.test" },
        "fine": { "type": "stdio", "command": "a" }
      } }
  plugins:
    - status: partial
      components:
        skills: [{ id: "p:good" }]
        mcp:
          - { id: p-legacy, transport: sse }
          - { id: p-fine, config: { type: local, command: [a], cwd: <ROOT>, environment: { PLUGIN_ROOT: <ROOT>, PLUGIN_DATA: <DATA> } } }
  diagnostics:
    - error agent-plugins/skills/syntax skills/loose/SKILL.md:3
    - error agent-plugins/skills/name-of-folder skills/other/SKILL.md:3
    - error common/prompt/description skills/silent/SKILL.md:1
    - error agent-plugins/mcp/one-token mcp.json:2
    - error agent-plugins/mcp/url mcp.json:3
    - error agent-plugins/mcp/unknown mcp.json:4
    - error mcp/escape mcp.json:5

- title: another version is rejected, with no fallback to a vendor's manifest
  files:
    plugin.json: { name: p, $schema: https://agent-plugins.org/schemas/1.1.0/plugin.schema.json }
    .claude-plugin/plugin.json: { name: p }
    commands/c.md: Text
  plugins: [{ name: p, format: agent-plugins, status: rejected }]
  diagnostics: [error agent-plugins/manifest/unsupported-version plugin.json:3]

- title: broken JSON that names the standard is rejected too
  files:
    plugin.json: |
      { "$schema": "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json",
        "name": "named", }
    .claude-plugin/plugin.json: { name: p }
  plugins: [{ name: named, format: agent-plugins, status: rejected }]
  diagnostics: [error files/syntax plugin.json:2]

- title: a foreign root manifest is rejected when alone
  files:
    plugin.json: { name: p }
    skills/s/SKILL.md: Text
  plugins: [{ format: agent-plugins, status: rejected }]
  diagnostics: [error agent-plugins/manifest/no-schema plugin.json:2]

- title: a foreign root manifest gives way to any other
  files:
    plugin.json: { name: foreign }
    .cursor-plugin/plugin.json: { name: p }
  plugins: [{ name: p, format: cursor, status: ready }]

- title: one companion supplies the kinds that the standard lacks
  files:
    plugin.json: { $schema: *plugin, name: p }
    .claude-plugin/plugin.json: { name: other, skills: ./more, mcpServers: { s: { command: a } } }
    .cursor-plugin/plugin.json: { name: p }
    more/s/SKILL.md: Text
    commands/c.md: ${CLAUDE_PLUGIN_ROOT}
    rules/r.mdc: Text
  plugins:
    - name: p
      companion: claude
      components:
        commands: [{ id: "p:c", variables: { CLAUDE_PLUGIN_ROOT: <ROOT>, CLAUDE_PLUGIN_DATA: <DATA>, CLAUDE_PROJECT_DIR: <PROJECT> } }]
  diagnostics: [info discovery/unread rules]

- title: an extension namespace makes a companion, and beats its manifest
  files:
    plugin.json:
      $schema: *plugin
      name: p
      extensions: { com.openai: { hooks: { hooks: { Stop: [{ hooks: [{ type: command, command: a }] }] } } } }
    .codex-plugin/plugin.json: { name: p, hooks: ./other.json }
  plugins: [{ companion: codex, status: needs-setup, components: { hooks: [{ event: Stop }] } }]
  diagnostics: [warning hooks/untrusted plugin.json:11]

- title: a broken companion costs only its own kinds
  files:
    plugin.json: { $schema: *plugin, name: p }
    .claude-plugin/plugin.json: "{"
    skills/s/SKILL.md: "---\nname: s\ndescription: d\n---\n"
    commands/c.md: Text
  plugins: [{ status: partial, components: { skills: [{ id: "p:s" }] } }]
  diagnostics: [error files/syntax .claude-plugin/plugin.json:1, info discovery/unread commands]
