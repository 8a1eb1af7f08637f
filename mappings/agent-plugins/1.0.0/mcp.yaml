# yaml-language-server: $schema=../../../schemas/mapping.schema.json
locate:
  default: [mcp.json]
  syntax: json
  entries: [$.mcpServers]
envelope:
  schema: mcp.schema.json#/$defs/envelope
  strict: true
  invalid: reject
  unknown: reject
  fields:
    - { from: "$['$schema']", ignore: It must name the manifest's version and is never fetched. }
    - { from: $.mcpServers, ignore: Each server is read on its own. }
schema: mcp.schema.json#/$defs/server
strict: true
invalid: reject
unknown: reject
set: { anchored: true, exports: [plugin-root, plugin-data] }
fields:
  - { from: key, to: name }
  - { from: $.type, to: transport, convert: { lookup: { streamable-http: http }, miss: keep } }
  - { from: $.command, to: command }
  - { from: $.args, to: args, expand: [plugin-root, plugin-data] }
  - { from: $.env, to: env, bridge: unreserved-env, expand: [plugin-root, plugin-data] }
  - { from: $.cwd, to: cwd, expand: [plugin-root, plugin-data] }
  - { from: $.url, to: url, bridge: secure-url }
  - { from: $.headers, to: headers }
rules:
  - id: one-token
    when: { path: $.command, matches: '^(?!\./).*[\s/\\]|^\.\.?$' }
    reject: entry
    message: "`command` is neither a bare executable name nor a path that starts with ./, so the server is refused."
    remedy: Name one executable, and put its arguments in `args`.
