# yaml-language-server: $schema=../../schemas/mapping.schema.json
locate:
  default: [hooks/hooks.json]
  syntax: json
  combine: replace
  entries: [$.hooks, $]
  groups: hooks
envelope:
  schema: hook.schema.json#/$defs/file
  # Without the wrapper, the other keys are events.
  unknown: ignore
  fields:
    - { from: $.hooks, invalid: reject, ignore: Each handler is read on its own. }
    - { id: labels, from: [$.description, $.version, "$['$schema']"], ignore: It describes the file. }
    - from: $.modules
      reject: field
      message: Its hook modules do not run, since they are code for another tool's API.
      remedy: Port them to an OpenCode plugin.
schema: hook.schema.json
invalid: reject
fields:
  - { from: key, to: event }
  - { from: $.type, to: handler }
  - { from: $.matcher, to: matcher }
  - { from: $.command, to: command, expand: [plugin-root, plugin-data, project, project-name, home, separator, option] }
  - { from: $.prompt, to: prompt, expand: [plugin-root, plugin-data, project] }
  - { from: $.model, to: model }
  - { from: $.server, to: server }
  - { from: $.tool, to: tool }
  - { from: $.input, to: input }
  - { from: $.timeout, to: timeout, convert: { scale: 1000 }, invalid: drop }
  - { from: $.async, to: background }
  - { id: labels, from: [$.statusMessage, $.description], ignore: It is a label for the vendor's interface. }
