# yaml-language-server: $schema=../../../schemas/mapping.schema.json
schema: plugin.schema.json
strict: true
invalid: reject
unknown: warning
fields:
  - { from: "$['$schema']", ignore: It selects this mapping and is never fetched. }
  - { from: $.name, to: name }
  - { from: $.version, to: version }
  - { from: $.description, to: description }
  - { from: $.keywords, to: keywords }
  - id: credits
    from: [$.author, $.homepage, $.repository, $.license]
    ignore: It describes the package and changes nothing that loads.
  - { from: $.extensions, to: extensions, invalid: drop }
  - { from: $.extensions.*, ignore: A namespace is read only by the format that owns it. }
rules:
  - id: unsupported-version
    when:
      all:
        - { path: "$['$schema']", matches: '^https://agent-plugins\.org/schemas/\d' }
        - not: { path: "$['$schema']", matches: '/1\.0\.0/' }
    reject: entry
    message: It targets a version of Agent Plugins other than 1.0.0, so the plugin is refused.
    remedy: Use a release of the plugin whose `$schema` is https://agent-plugins.org/schemas/1.0.0/plugin.schema.json.
  - id: no-schema
    when: { all: [{ path: "$['$schema']", present: false }, { path: $.name, present: true }] }
    reject: entry
    message: It has no `$schema`, so it is not an Agent Plugins manifest and the plugin is refused.
    remedy: 'Add "$schema": "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json". If it is a GitHub Copilot plugin, set `plugins.<name>.format` to copilot instead.'
