# yaml-language-server: $schema=../../../schemas/mapping.schema.json
folders:
  home: { default: ~/.cursor }
readers:
  - { use: search-path, in: [<home>/plugins/local] }
