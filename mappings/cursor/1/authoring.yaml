# yaml-language-server: $schema=../../../schemas/authoring.schema.json
marketplace:
  header:
    name: $.name
    # The vendor's schema allows an owner no `url`.
    owner.name: $.owner.name
    owner.email: $.owner.email
    metadata.description: $.description
  entry:
    fields:
      name: $.name
    defaults:
      description: $.description
  source:
    source: $.rootedPath
host:
  manifests: [self, claude, agent-plugins]
  bare: true
  rules:
    - id: name
      on: manifest
      when: { not: { path: $.name, matches: '^[a-z0-9]([a-z0-9.-]*[a-z0-9])?$' } }
      effect: invalid
      message: Cursor's schema wants a `name` of lowercase letters, digits, periods and hyphens.
      remedy: Rename the plugin.
    - id: portable-variables
      on: mcp
      under: any
      when: { path: body, matches: '\$\{PLUGIN_(ROOT|DATA)\}' }
      effect: differs
      message: Cursor does not fill in this server's ${PLUGIN_ROOT} or ${PLUGIN_DATA}.
      remedy: For Cursor, add a .cursor-plugin/plugin.json whose `mcpServers` uses ${CURSOR_PLUGIN_ROOT}.
