# yaml-language-server: $schema=../../../schemas/mapping.schema.json
locate:
  default: [.lsp.json]
  syntax: json
  combine: merge
  entries: [$]
schema: language-server.schema.json
invalid: reject
fields:
  - { from: key, to: name }
  - { from: $.command, to: command }
  - { from: $.args, to: args }
  - { from: $.env, to: env }
  - { from: $.extensionToLanguage, to: languages }
  - { from: $.initializationOptions, to: initialization }
  - id: client
    from: [$.transport, $.settings, $.workspaceFolder, $.startupTimeout, $.shutdownTimeout, $.requestTimeout, $.restartOnCrash, $.maxRestarts, $.diagnostics]
    ignore: "It tunes an LSP client, and OpenCode has none."
