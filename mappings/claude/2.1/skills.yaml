# yaml-language-server: $schema=../../../schemas/mapping.schema.json
extends: [prompt, skill, turn]
locate:
  fallback: SKILL.md
  combine: add
  listed: narrow
set: { argumentStyle: zero-based, injection: backtick, sessionEnvironment: [CLAUDE_CODE_SESSION_ID], listingLimit: 1536 }
