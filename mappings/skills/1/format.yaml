# yaml-language-server: $schema=../../../schemas/mapping.schema.json
title: A folder of skills
priority: 100
bare: [skills]
variables:
  skill-folder: [CLAUDE_SKILL_DIR]
