# yaml-language-server: $schema=../../schemas/samples.schema.json
- title: local entries load, remote ones are counted, and a bad one costs only itself
  files:
    .claude-plugin/marketplace.json: |
      { "name": "shop", "owner": {}, "renames": {}, "metadata": { "pluginRoot": "./plugins" }, "plugins": [
        { "name": "listed", "source": "./plugins/a", "strict": false, "policy": {} },
        { "name": "again", "source": "a" },
        { "name": "plain", "source": "b", "version": "2", "mcpServers": { "s": { "command": "a" } } },
        { "name": "far", "source": { "source": "git-subdir", "url": "a/b", "path": "x", "ref": "r", "sha": "s" } },
        { "name": "packed", "source": { "source": "npm", "package": "x", "version": "1" } },
        { "name": "absent", "source": "./nowhere" },
        { "name": "outside", "source": "../project" },
        { "source": "./plugins/a" } ] }
    plugins/a/.claude-plugin/plugin.json: { name: own }
    plugins/b/skills/s/SKILL.md: Text
    plugins/unlisted/.claude-plugin/plugin.json: { name: unlisted }
  plugins:
    - { name: own, origin: <ROOT>/.claude-plugin/marketplace.json }
    - { name: plain, format: claude, version: "2", components: { skills: [{ id: "plain:s" }], mcp: [{ id: plain-s }] } }
  diagnostics:
    - error common/marketplace/name .claude-plugin/marketplace.json:9
    - info discovery/remote-entries .claude-plugin/marketplace.json:5
    - error discovery/missing-source .claude-plugin/marketplace.json:7
    - error files/escape .claude-plugin/marketplace.json:8

- title: three entries on the root are three plugins
  files:
    .claude-plugin/plugin.json: { name: root }
    .claude-plugin/marketplace.json:
      plugins:
        - { name: one, source: ./, skills: [./skills/a] }
        - { name: two, source: ./, skills: [./skills/b] }
        - { name: both, source: ./, skills: [./skills/a, ./skills/b] }
    skills/a/SKILL.md: A
    skills/b/SKILL.md: B
  plugins:
    - { name: one, components: { skills: [{ id: "one:a" }] } }
    - { name: two, components: { skills: [{ id: "two:b" }] } }
    - { name: both, components: { skills: [{ id: "both:a" }, { id: "both:b" }] } }

- title: beside a manifest, an entry adds commands and its servers are left out
  files:
    .claude-plugin/marketplace.json:
      plugins: [{ name: e, source: ./a, commands: ./extra, mcpServers: { s: { command: a } } }]
    a/.claude-plugin/plugin.json: { name: a, keywords: [k] }
    a/commands/own.md: Text
    a/extra/added.md: Text
  plugins: [{ name: a, keywords: [k], components: { commands: [{ id: "a:own" }, { id: "a:added" }] } }]
  diagnostics: [info discovery/overruled .claude-plugin/marketplace.json:7]

- title: several marketplaces give their union, and priority settles a name
  files:
    .claude-plugin/marketplace.json: { plugins: [{ name: shared, source: ./for-claude }] }
    .agents/plugins/marketplace.json:
      plugins:
        - { name: shared, source: { source: local, path: ./for-codex } }
        - { name: self, source: { source: url, url: ./ } }
    .cursor-plugin/marketplace.json: { plugins: [{ name: third, source: third }] }
    .github/plugin/marketplace.json: { plugins: [{ name: fourth, source: fourth }] }
    .codex-plugin/plugin.json: { name: self }
    for-claude/commands/c.md: Text
    for-codex/.codex-plugin/plugin.json: { name: shared }
    third/.claude-plugin/plugin.json: { name: third }
    fourth/skills/s/SKILL.md: Text
  plugins:
    - { name: shared, format: claude, components: { commands: [{ id: "shared:c" }] } }
    - { name: self, format: codex }
    - { name: third, format: claude }
    - { name: fourth, format: copilot, components: { skills: [{ id: "fourth:s" }] } }

- title: an unlisted root loads when it has components
  files:
    .claude-plugin/marketplace.json: { plugins: [] }
    .claude-plugin/plugin.json: { name: root }
    commands/c.md: Text
  plugins: [{ name: root, components: { commands: [{ id: "root:c" }] } }]

- title: and not when it has none
  files:
    .claude-plugin/marketplace.json: { plugins: [] }
    .claude-plugin/plugin.json: { name: root }
  plugins: []

- title: a broken marketplace leaves the others and the root plugin
  files:
    .claude-plugin/marketplace.json: "{\n  \"plugins\": {}\n}"
    .cursor-plugin/marketplace.json: { plugins: [{ name: p, source: . }] }
    .cursor-plugin/plugin.json: { name: p }
  plugins: [{ name: p, status: ready }]
  diagnostics: [error common/marketplace/envelope/plugins .claude-plugin/marketplace.json:2]

- title: a name that one file lists twice is reported, even when another file has it first
  files:
    .claude-plugin/marketplace.json: |
      { "plugins": [{ "name": "a", "source": "./a" },
        { "name": "a", "source": "./b" }] }
    .cursor-plugin/marketplace.json: |
      { "plugins": [{ "name": "a", "source": "./a" },
        { "name": "a", "source": "./b" }] }
    a/commands/first.md: Text
    b/commands/second.md: Text
  plugins: [{ name: a, components: { commands: [{ id: "a:first" }] } }]
  diagnostics:
    - warning discovery/repeated-entry .claude-plugin/marketplace.json:2
    - warning discovery/repeated-entry .cursor-plugin/marketplace.json:2

- title: what an entry declares for a plugin of another format is reported, unless a companion reads it
  files:
    .cursor-plugin/marketplace.json: |
      { "plugins": [{ "name": "a", "source": "a", "description": "d",
        "rules": "./r" },
        { "name": "b", "source": "b", "rules": "./r",
        "skills": "./s" }] }
    .github/plugin/marketplace.json: |
      { "plugins": [{ "name": "c", "source": "c", "agents": "./team" }] }
    a/.claude-plugin/plugin.json: { name: a }
    a/r/x.mdc: Text
    b/plugin.json: { $schema: "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json", name: b }
    b/.cursor-plugin/plugin.json: { name: b }
    b/r/x.mdc: Text
    c/.claude-plugin/plugin.json: { name: c }
  plugins:
    - { name: a, format: claude }
    - { name: b, companion: cursor, components: { rules: [{ id: "b:rule-x" }] } }
    - { name: c, format: claude }
  diagnostics:
    - warning discovery/foreign-entry .cursor-plugin/marketplace.json:2
    - warning discovery/foreign-entry .cursor-plugin/marketplace.json:4
    - warning discovery/foreign-entry .github/plugin/marketplace.json:1
