# yaml-language-server: $schema=../../../schemas/mapping.schema.json
extends: [hook]
locate:
  combine: add
  listed: add
schema: hook.schema.json
fields:
  - { from: $.if, to: condition }
  - { from: $.args, to: args }
  - { from: $.url, to: url }
  - { from: $.headers, to: headers }
  - { from: $.allowedEnvVars, to: headerEnv }
  - { from: $.onFailure, to: failClosed, convert: { lookup: { block: true, continue: false }, miss: invalid } }
  - { from: $.asyncRewake, to: wakes }
  - { from: $.shell, ignore: The vendor runs every hook in /bin/sh. }
  - { from: $.once, ignore: It counts only for a skill's hooks. }
  - { id: wording, from: [$.rewakeMessage, $.rewakeSummary], ignore: It words a notice in the vendor's interface. }
