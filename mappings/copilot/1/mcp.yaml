# yaml-language-server: $schema=../../../schemas/mapping.schema.json
extends: [server]
locate:
  fallback: .github/mcp.json
  combine: replace
  listed: fill
schema: server.schema.json
set: { anchored: true, exports: [plugin-root, plugin-data] }
fields:
  - from: $.type
    to: transport
    convert: { lookup: { local: stdio, stdio: stdio, http: http, streamable-http: http, sse: sse }, miss: invalid }
  - from: $.args
    to: args
    convert: &braces { replace: '\$([A-Z_][A-Z\d_]*)\b', with: "$${$1}" }
    expand: &anything [plugin-root, plugin-data, environment]
  - { from: $.env, to: env, convert: *braces, expand: *anything }
  - { from: $.headers, to: headers, convert: *braces, expand: *anything }
  - from: $.tools
    to: allowedTools
    # A list with `*` in it is no list at all.
    convert: [{ join: "," }, { replace: '^$', with: "," }, { replace: '^(.*,)?\*(,.*)?$', with: "" }, text, { list: commas }]
  - { from: $.timeout, to: timeout.execution, convert: { scale: 1 }, invalid: drop }
  - { id: oauth.clientId, from: [$.oauthClientId, $.oauth.clientId], to: oauth.client_id, expand: *anything }
  - { from: $.oauthPublicClient, ignore: A client without a secret is public. }
  - from: $.oidc
    reject: entry
    message: This server signs in with the vendor's own account.
    remedy: Configure it in OpenCode with OAuth or a token.
