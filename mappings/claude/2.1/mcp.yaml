# yaml-language-server: $schema=../../../schemas/mapping.schema.json
extends: [server]
locate:
  rules:
    - id: bundle
      when: { path: location, matches: '\.(mcpb|dxt)$|^https://' }
      reject: entry
      message: This MCP server comes as a bundle, which is not unpacked here.
      remedy: Unpack it, and declare its command in .mcp.json.
schema: server.schema.json
set: { exports: [plugin-root, plugin-data, project] }
fields:
  - { from: $.cwd, report: info, ignore: The vendor starts every server in the project's directory. }
  - from: $.timeout
    to: timeout.execution
    # The vendor disregards a timeout under one second.
    convert: [{ replace: '^(-.*|\d{1,3}(\.\d+)?)$', with: "" }, text, { scale: 1 }]
    invalid: drop
  - { from: $.oauth.scopes, to: oauth.scope, convert: { join: " " } }
  - { from: $.oauth.authServerMetadataUrl, to: oauth.auth_server_metadata_url, expand: [option, environment] }
  - from: $.headersHelper
    reject: entry
    message: This server gets its headers from a command, which OpenCode cannot run for it.
    remedy: Configure the server in OpenCode with fixed headers or OAuth.
  - { from: $.alwaysLoad, ignore: OpenCode decides how tools reach the model. }
