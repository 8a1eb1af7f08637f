# yaml-language-server: $schema=../../../schemas/mapping.schema.json
extends: [hook]
schema: hook.schema.json
fields:
  - { from: $.command, to: command, expand: &places [plugin-root, project, separator] }
  - { from: $.env, to: env, expand: *places }
  - { from: $.timeout, to: timeout, convert: { scale: 1 }, invalid: drop }
  - { from: $.name, ignore: It is a label for the vendor's interface. }
  - { from: $.sequential, report: info, ignore: "The hooks of one event run at once, and each sees the call as the model made it." }
