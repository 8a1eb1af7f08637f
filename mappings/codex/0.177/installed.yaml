# yaml-language-server: $schema=../../../schemas/mapping.schema.json
folders:
  home: { variable: CODEX_HOME, default: ~/.codex }
readers:
  - { use: newest-version, in: [<home>/plugins/cache], prefer: local }
records:
  tool:
    files: &layers [<home>/config.toml, <trusted-project>/.codex/config.toml]
    schema: installed.schema.json#/$defs/config
    fields:
      - { from: $.features.plugins, to: enabled }
  projects:
    files: [<home>/config.toml]
    entries: $.projects
    schema: installed.schema.json#/$defs/project
    fields:
      - { from: key, to: path }
      - { from: $.trust_level, to: trusted, convert: { lookup: { trusted: true, untrusted: false }, miss: invalid } }
  plugins:
    files: *layers
    entries: $.plugins
    schema: installed.schema.json#/$defs/plugin
    fields:
      - { from: key, to: plugin }
      - { from: $.enabled, to: enabled }
  servers:
    files: *layers
    entries: $.plugins.*.mcp_servers
    schema: installed.schema.json#/$defs/server
    fields:
      - { from: parent, to: plugin }
      - { from: key, to: name }
      - { from: $.enabled, to: disabled, convert: negate }
      - { from: $.enabled_tools, to: allowedTools }
      - { from: $.disabled_tools, to: deniedTools }
      # The other modes lift a prompt, which is consent.
      - from: $.default_tools_approval_mode
        to: approval
        convert: &prompting { lookup: { prompt: ask, writes: ask-unless-read-only }, miss: skip }
      - { from: $.tools.*.approval_mode, to: toolApprovals, convert: *prompting }
  skills:
    files: [<home>/config.toml]
    entries: $.skills.config
    schema: installed.schema.json#/$defs/skill
    fields:
      - { from: $.name, to: name }
      - { from: $.path, to: path }
      - { from: $.enabled, to: enabled }
