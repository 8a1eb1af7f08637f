# yaml-language-server: $schema=../../../schemas/mapping.schema.json
title: Claude Code
priority: 20
manifest:
  paths: [.claude-plugin/plugin.json]
bare: [commands, agents, hooks]
variables:
  plugin-root: [CLAUDE_PLUGIN_ROOT]
  plugin-data: [CLAUDE_PLUGIN_DATA]
  project: [CLAUDE_PROJECT_DIR]
  skill-folder: [CLAUDE_SKILL_DIR]
  session: [CLAUDE_SESSION_ID]
  effort: [CLAUDE_EFFORT]
  option: [user_config.*]
  environment: ["*"]
