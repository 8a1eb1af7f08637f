# yaml-language-server: $schema=../../../schemas/mapping.schema.json
locate:
  default: [lsp.json]
  fallback: .github/lsp.json
  syntax: json
  combine: replace
  listed: fill
  entries: [$.lspServers, $]
schema: language-server.schema.json
invalid: reject
fields:
  - { from: key, to: name }
  - { from: $.command, to: command, expand: &places [plugin-root, plugin-data] }
  - { from: $.args, to: args, expand: *places }
  - { from: $.env, to: env, expand: *places }
  - { from: $.fileExtensions, to: languages }
  - { from: $.initializationOptions, to: initialization }
  - id: launch
    from: [$.bash, $.powershell, $.cwd, $.rootUri]
    ignore: "OpenCode's config has no place for it, so `/agent-plugins-lsp` leaves the server out."
