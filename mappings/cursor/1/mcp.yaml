# yaml-language-server: $schema=../../../schemas/mapping.schema.json
extends: [server]
locate:
  default: [mcp.json]
  fallback: .mcp.json
  combine: replace
  listed: fill
schema: server.schema.json
set: { exports: [plugin-root] }
fields:
  - { from: $.envFile, to: envFile, expand: [plugin-root, project, project-name, home, separator] }
  - { id: oauth.clientId, from: [$.auth.CLIENT_ID, $.oauth.clientId], to: oauth.client_id, expand: [option, environment] }
  - { id: oauth.clientSecret, from: [$.auth.CLIENT_SECRET, $.oauth.clientSecret], to: oauth.client_secret, expand: [option, environment] }
  - { from: $.auth.scopes, to: oauth.scope, convert: { join: " " } }
  - { from: $.enabledTools, to: allowedTools }
