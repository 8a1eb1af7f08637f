# yaml-language-server: $schema=../../../schemas/mapping.schema.json
extends: [prompt, command, turn]
locate:
  listed: add
set: { argumentStyle: zero-based, injection: backtick, sessionEnvironment: [CLAUDE_CODE_SESSION_ID] }
inline:
  schema: inline-command.schema.json
  fields:
    - { from: $.source, to: source }
    - { from: $.content, to: content }
    - { from: $.description, to: description, expand: [option] }
    - { from: $.argumentHint, to: argumentHint }
    - { from: $.model, to: model, convert: [{ replace: '^[Ii]nherit$|\[.*\]$', with: "" }, text] }
    - { from: $.allowedTools, to: allowedTools, bridge: tool-rules }
