# yaml-language-server: $schema=../../../schemas/mapping.schema.json
extends: [server]
locate:
  default: []
  entries: [$]
schema: server.schema.json
set: { optionVariables: true }
fields:
  - id: type
    from: $.httpUrl
    to: transport
    convert: { replace: "^[^]*", with: http }
    otherwise:
      id: detected
      from: [$.type, $.url]
      convert:
        - { replace: '^.*/sse/?(\?.*)?$', with: sse }
        - { replace: '^.*[/$].*|^streamable.?http$', with: http }
        - { lookup: { stdio: stdio, http: http, sse: sse }, miss: invalid }
  - from: $.command
    to: command
    convert: &braces { replace: '\$([A-Z_][A-Z\d_]*)\b', with: "$${$1}" }
    expand: &anything [plugin-root, project, separator, option, environment]
  - { from: $.args, to: args, convert: *braces, expand: *anything }
  - { from: $.env, to: env, convert: *braces, expand: *anything }
  - { from: $.cwd, to: cwd, convert: *braces, expand: *anything }
  - { id: url, from: [$.httpUrl, $.url], to: url, convert: *braces, expand: *anything }
  - { from: $.headers, to: headers, convert: *braces, expand: *anything }
  - { from: $.timeout, to: timeout.execution, convert: { scale: 1 }, invalid: drop }
  - { from: $.includeTools, to: allowedTools, convert: { replace: '\(.*', with: "" } }
  - { from: $.excludeTools, to: deniedTools }
  - { id: oauth, from: [$.oauth.enabled, $.oauth], to: oauthOff, convert: { lookup: { "false": true }, miss: skip } }
  - { from: $.oauth.clientId, to: oauth.client_id, convert: *braces, expand: *anything }
  - { from: $.oauth.clientSecret, to: oauth.client_secret, convert: *braces, expand: *anything }
  - { from: $.oauth.scopes, to: oauth.scope, convert: { join: " " } }
  - { from: $.oauth.redirectUri, to: oauth.redirect_uri }
  - id: oauth-endpoints
    from: [$.oauth.authorizationUrl, $.oauth.tokenUrl, $.oauth.registrationUrl, $.oauth.issuer]
    report: warning
    ignore: OpenCode asks the server where to sign in.
  - id: oauth-token
    from: [$.oauth.audiences, $.oauth.tokenParamName]
    reject: entry
    message: This server wants its token for another audience or in its URL, which OpenCode cannot do.
    remedy: Configure it in OpenCode with a token in `headers`.
  - from: $.tcp
    reject: entry
    message: This server speaks WebSocket, which OpenCode does not.
    remedy: Use its streamable HTTP endpoint, if it has one.
  - id: account
    from: [$.authProviderType, $.targetAudience, $.targetServiceAccount]
    ignore: OpenCode signs in with OAuth when a server asks for it.
  - { from: $.trust, report: info, ignore: "No plugin lifts a prompt, here or at the vendor." }
rules:
  - id: account-login
    when: { path: $.authProviderType, matches: "^(?!dynamic_discovery$)" }
    reject: entry
    message: This server signs in with the vendor's own account.
    remedy: Configure it in OpenCode with OAuth or a token.
