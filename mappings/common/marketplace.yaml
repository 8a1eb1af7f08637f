# yaml-language-server: $schema=../../schemas/mapping.schema.json
locate:
  syntax: json
  entries: [$.plugins]
envelope:
  schema: marketplace.schema.json
  fields:
    - { from: $.name, to: name }
    - { from: $.metadata.pluginRoot, to: pluginRoot }
    - { from: $.plugins, invalid: reject, ignore: Each entry is read on its own. }
    - id: display
      from: [$.owner, $.description, $.version, $.interface, $.metadata.description, $.metadata.version, "$['$schema']"]
      ignore: It describes the marketplace and changes nothing that loads.
    - id: upkeep
      from: [$.renames, $.forceRemoveDeletedPlugins, $.allowCrossMarketplaceDependenciesOn]
      ignore: It steers the vendor's installer.
schema: marketplace.schema.json#/$defs/entry
invalid: reject
# An entry's other keys are manifest fields, which the manifest table reads.
unknown: ignore
fields:
  - { from: $.name, to: name }
  - id: source
    from: [$.source.url, $.source.repo, $.source.package, $.source.command, $.source]
    to: source
    convert: text
  - from: $.source.source
    to: via
    convert:
      lookup: { local: folder, url: git, git: git, git-subdir: git, github: git, npm: package, archive: archive, command: command }
      miss: invalid
  - { from: $.source.path, to: subdirectory }
  - { from: $.source.ref, to: ref }
  - { from: $.source.sha, to: commit }
  - id: fetching
    from: [$.source.sha256, $.source.version, $.source.registry, $.source.timeout, $.source.mode, $.headers, $.headersHelper]
    ignore: It tunes a download, and discovery fetches nothing.
  - { from: $.strict, ignore: An entry never conflicts with a manifest. Each kind's table says what its declaration adds. }
  - { from: [$.policy, $.relevance], ignore: It steers what the vendor's store offers. }
