# yaml-language-server: $schema=../../../schemas/mapping.schema.json
locate:
  default: [settings.json]
  syntax: json
  combine: add
schema: settings.schema.json
unknown: ignore
fields:
  - from: $.agent
    reject: field
    message: It asks to make one of its agents the main one, which is the user's choice in OpenCode.
    remedy: Call that agent as a subagent.
  - { from: $.subagentStatusLine, ignore: It styles the vendor's status line. }
