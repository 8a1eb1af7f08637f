# yaml-language-server: $schema=../../../schemas/mapping.schema.json
title: A folder of skills
priority: 100
bare: [skills]
looseSkills:
  folders:
    - { path: .claude/skills, unless: [OPENCODE_DISABLE_CLAUDE_CODE, OPENCODE_DISABLE_CLAUDE_CODE_SKILLS] }
    - { path: .agents/skills }
  manualKey: disable-model-invocation
variables:
  skill-folder: [CLAUDE_SKILL_DIR]
