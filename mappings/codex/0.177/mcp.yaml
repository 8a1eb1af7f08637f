# yaml-language-server: $schema=../../../schemas/mapping.schema.json
extends: [server]
schema: server.schema.json
set: { exports: [plugin-root, plugin-data] }
fields:
  - { from: $.type, ignore: "The vendor disregards it: `command` means stdio, and `url` streamable HTTP." }
  - { id: headers, from: [$.http_headers, $.headers], to: headers, expand: &anything [plugin-root, plugin-data, environment] }
  - { from: $.env_http_headers, to: headerVariables }
  - { from: $.bearer_token_env_var, to: bearerVariable }
  - { from: $.env_vars, to: inheritedEnv, bridge: names }
  - { id: oauth.clientId, from: [$.oauth.client_id, $.oauth.clientId], to: oauth.client_id, expand: *anything }
  - { id: oauth.clientSecret, from: [$.oauth.client_secret, $.oauth.clientSecret], to: oauth.client_secret, expand: *anything }
  - { id: oauth.callbackPort, from: [$.oauth.callback_port, $.oauth.callbackPort], to: oauth.callback_port }
  - { from: $.oauth.callback_url, to: oauth.redirect_uri }
  - { from: $.scopes, to: oauth.scope, convert: { join: " " } }
  - { from: $.oauth_resource, to: oauthResource }
  - from: $.startup_timeout_sec
    to: timeout.startup
    convert: { scale: 1000 }
    otherwise: { from: $.startup_timeout_ms, convert: { scale: 1 } }
    invalid: drop
  - { from: $.tool_timeout_sec, to: timeout.execution, convert: { scale: 1000 }, invalid: drop }
  - { from: $.enabled_tools, to: allowedTools }
  - { from: $.disabled_tools, to: deniedTools }
  - from: $.default_tools_approval_mode
    to: approval
    convert: &approval
      lookup: { prompt: ask, writes: ask-unless-read-only, auto: as-configured, approve: as-configured }
      miss: invalid
  - { from: $.tools.*.approval_mode, to: toolApprovals, convert: *approval }
  - { from: $.auth, ignore: OpenCode signs in with OAuth when a server asks for it. }
  - from: $.bearer_token
    reject: entry
    message: This server has a literal bearer token, which the vendor refuses too.
    remedy: Name a variable in `bearer_token_env_var`.
  - from: [$.http_headers_helper, $.http_headers_helper_env_vars]
    reject: entry
    message: This server gets its headers from a command, which OpenCode cannot run for it.
    remedy: Configure the server in OpenCode with fixed headers or OAuth.
  - { from: $.required, ignore: A server that fails costs only itself. }
  - id: tuning
    from: [$.tools.*.output_token_limit, $.tool_input_schema_max_bytes, $.supports_parallel_tool_calls, $.omit_tools_from, $.startup_readiness, $.environment_id]
    ignore: OpenCode presents and schedules tools in its own way.
rules:
  - id: account-login
    when: { path: $.auth, matches: "^(?!oauth$)" }
    reject: entry
    message: This server signs in with the vendor's own account.
    remedy: Configure it in OpenCode with OAuth or a token.
  - id: two-transports
    when: { all: [{ path: $.command, present: true }, { path: $.url, present: true }] }
    reject: entry
    message: This server has both `command` and `url`.
    remedy: Keep one of them.
