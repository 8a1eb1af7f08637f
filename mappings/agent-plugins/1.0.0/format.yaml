# yaml-language-server: $schema=../../../schemas/mapping.schema.json
title: Agent Plugins
priority: 10
manifest:
  paths: [plugin.json]
  when: { path: "$['$schema']", matches: '^https?://(www\.)?agent-plugins\.org/' }
  lastResort: [plugin.json]
takesCompanion: true
variables:
  plugin-root: [PLUGIN_ROOT]
  plugin-data: [PLUGIN_DATA]
differences:
  - topic: Extra frontmatter
    vendor: The Agent Skills specification lists six keys.
    here: Others are reported and the skill loads. Keys that restrict a skill are honoured.
  - topic: A root plugin.json without the standard's $schema
    vendor: The plugin is rejected.
    here: It gives way to any other manifest in the folder, and is rejected only when alone.
