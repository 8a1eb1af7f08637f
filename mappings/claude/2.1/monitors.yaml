# yaml-language-server: $schema=../../../schemas/mapping.schema.json
locate:
  default: [monitors/monitors.json]
  syntax: json
  combine: replace
schema: monitor.schema.json
invalid: reject
fields:
  - { from: $.name, to: name }
  - { from: $.command, to: command, expand: [plugin-root, plugin-data, project] }
  - { from: $.description, to: description }
  - { from: $.when, to: when }
rules:
  - id: option
    when: { path: $.command, matches: '\$\{user_config\.' }
    reject: entry
    message: This monitor's command uses an option, which its format does not allow.
    remedy: Have the command read the value from a file.
