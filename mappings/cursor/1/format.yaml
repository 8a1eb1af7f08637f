# yaml-language-server: $schema=../../../schemas/mapping.schema.json
title: Cursor
priority: 40
manifest:
  paths: [.cursor-plugin/plugin.json]
variables:
  plugin-root: [CURSOR_PLUGIN_ROOT, CLAUDE_PLUGIN_ROOT]
  project: [workspaceFolder]
  project-name: [workspaceFolderBasename]
  home: [userHome]
  separator: [pathSeparator, /]
  option: ["*"]
  environment: ["env:*", "*"]
differences:
  - topic: Commands
    vendor: No argument placeholder is documented.
    here: They follow OpenCode's argument rules.
  - topic: Placeholders
    vendor: Expansion is documented for MCP entries and hooks.
    here: The plugin's root and public variables expand in bodies too, and a server's `${NAME}` falls back to the environment.
  - topic: Variables
    vendor: Nothing marks a variable as secret.
    here: Each is a secret unless `publicVariables` names it.
  - topic: A link in `plugins/local`
    vendor: One that leads outside the folder is skipped.
    here: It is followed, as in any search path.
