# yaml-language-server: $schema=../../../schemas/mapping.schema.json
extends: [prompt, skill]
locate:
  fallback: SKILL.md
  combine: replace
  listed: fill
  files: { marker: SKILL.md }
schema: skill.schema.json
fields:
  - { from: [$.paths, $.globs], report: info, ignore: The skill is listed whichever files are in use. }
  - { id: display, from: [$.icon, $.color], ignore: It styles the skill in the vendor's menus. }
