# yaml-language-server: $schema=../../../schemas/mapping.schema.json
locate:
  default: [.lsp.json]
  syntax: json
  combine: merge
  entries: [$]
schema: language-server.schema.json
invalid: reject
unknown: reject
fields:
  - { from: key, to: name }
  - { from: $.command, to: command, expand: &known [plugin-root, plugin-data, project, option] }
  - { from: $.args, to: args, expand: *known }
  - { from: $.env, to: env, expand: *known }
  - { from: $.extensionToLanguage, to: languages }
  - { from: $.initializationOptions, to: initialization }
  - { from: $.transport, to: transport }
  - id: client
    from: [$.settings, $.workspaceFolder, $.startupTimeout, $.shutdownTimeout, $.requestTimeout, $.restartOnCrash, $.maxRestarts, $.diagnostics]
    ignore: "OpenCode's config has no place for it, so `/agent-plugins-lsp` leaves the server out."
