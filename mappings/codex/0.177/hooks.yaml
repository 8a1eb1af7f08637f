# yaml-language-server: $schema=../../../schemas/mapping.schema.json
extends: [hook]
schema: hook.schema.json
fields:
  - { from: $.commandWindows, to: windowsCommand, expand: [plugin-root, plugin-data] }
