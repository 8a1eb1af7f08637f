# yaml-language-server: $schema=../../../schemas/mapping.schema.json
extends: [hook]
locate:
  combine: add
  listed: add
schema: hook.schema.json
fields:
  - { from: $.if, to: condition, convert: text, bridge: tool-rules }
  - { from: $.args, to: args, expand: [plugin-root, plugin-data, project, option] }
  - { from: $.url, to: url, expand: [option] }
  - { from: $.headers, to: headers, convert: { replace: '(?<!\\)\$(\w+)', with: "$${$1}" }, expand: [option, environment] }
  - { from: $.allowedEnvVars, to: headerEnv }
  - { from: $.onFailure, to: failClosed, convert: { lookup: { block: true, continue: false }, miss: invalid } }
  - { from: $.asyncRewake, to: wakes }
  - { from: $.shell, ignore: "Every hook runs in bash, or in sh where there is none." }
  - { from: $.once, to: once }
  - { id: wording, from: [$.rewakeMessage, $.rewakeSummary], ignore: It words a notice in the vendor's interface. }
