# yaml-language-server: $schema=../../schemas/mapping.schema.json
locate:
  default: [.mcp.json]
  syntax: json
  combine: merge
  entries: [$.mcpServers, $.mcp_servers, $]
schema: server.schema.json
invalid: reject
fields:
  - { from: key, to: name }
  - from: $.type
    to: transport
    convert:
      lookup: { stdio: stdio, http: http, streamable-http: http, streamablehttp: http, streamable_http: http, sse: sse }
      miss: invalid
  - from: $.command
    to: command
    expand: &anything [plugin-root, plugin-data, project, project-name, home, separator, option, environment]
  - { from: $.args, to: args, expand: *anything }
  - { from: $.env, to: env, expand: *anything }
  - { from: $.cwd, to: cwd, expand: *anything }
  - { from: $.url, to: url, expand: *anything }
  - { from: $.headers, to: headers, expand: *anything }
  - from: $.disabled
    to: disabled
    convert: { lookup: { "true": true }, miss: skip }
    otherwise: { from: $.enabled, convert: negate }
  - { from: $.oauth, to: oauthOff, convert: { lookup: { "false": true }, miss: skip } }
  - { from: $.oauth.clientId, to: oauth.client_id, expand: *anything }
  - { from: $.oauth.clientSecret, to: oauth.client_secret, expand: *anything }
  - { from: $.oauth.callbackPort, to: oauth.callback_port }
  - { id: labels, from: [$.description, $.note, $._meta], ignore: It is a remark for people. }
rules:
  - id: websocket
    when: { path: $.type, in: [ws, websocket] }
    reject: entry
    message: This server speaks WebSocket, which OpenCode does not.
    remedy: Use its streamable HTTP endpoint, if it has one.
