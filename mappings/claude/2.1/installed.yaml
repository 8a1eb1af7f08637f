# yaml-language-server: $schema=../../../schemas/mapping.schema.json
folders:
  home: { variable: CLAUDE_CONFIG_DIR, default: ~/.claude }
  plugins: { variable: CLAUDE_CODE_PLUGIN_CACHE_DIR, default: <home>/plugins }
  profile: { variable: CLAUDE_CONFIG_DIR, default: "~" }
readers:
  - use: local-marketplace
  - use: recorded-copy
  - { use: manifest-folders, in: [<home>/skills, <trusted-project>/.claude/skills], marketplace: skills-dir }
records:
  projects:
    files: [<profile>/.claude.json]
    entries: $.projects
    schema: installed.schema.json#/$defs/project
    fields:
      - { from: key, to: path }
      - { from: $.hasTrustDialogAccepted, to: trusted }
      - { from: $.disabledMcpServers, to: disabledServers, convert: { replace: "^plugin:", with: "" } }
  plugins:
    files:
      - <home>/settings.json
      - <project>/.claude/settings.json
      - <project>/.claude/settings.local.json
      - <repository>/.claude/settings.local.json
      - /etc/claude-code/managed-settings.json
      - /Library/Application Support/ClaudeCode/managed-settings.json
      - C:/Program Files/ClaudeCode/managed-settings.json
    entries: $.enabledPlugins
    # These are part of the program, or named on its command line.
    when: { not: { path: key, matches: "@(?:builtin|inline)$" } }
    schema: installed.schema.json#/$defs/switch
    fields:
      - { from: key, to: plugin }
      - { id: value, from: $, to: enabled }
  marketplaces:
    files: [<plugins>/known_marketplaces.json]
    entries: $
    schema: installed.schema.json#/$defs/marketplace
    fields:
      - { from: key, to: name }
      - { from: $.installLocation, to: path }
      - { from: $.source.source, to: isLocal, convert: { lookup: { directory: true, file: true }, miss: skip } }
  copies:
    files: [<plugins>/installed_plugins.json]
    entries: $.plugins.*
    schema: installed.schema.json#/$defs/copy
    fields:
      - { from: parent, to: plugin }
      - { from: $.installPath, to: path }
      - { from: $.projectPath, to: project }
      - { from: $.entryDeclarations, to: entry }
      - from: $.entryDeclarations.relativeSource
        to: isMarketplaceRoot
        convert: { lookup: { ./: true, .: true }, miss: skip }
  options:
    files: [<home>/settings.json]
    entries: $.pluginConfigs
    schema: installed.schema.json#/$defs/options
    fields:
      - { from: key, to: plugin }
      - { from: $.options, to: values }
