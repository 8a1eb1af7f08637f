# yaml-language-server: $schema=../../../schemas/mapping.schema.json
locate:
  default: [.app.json]
  syntax: json
  combine: replace
  entries: [$.apps]
schema: app.schema.json
invalid: reject
fields:
  - { from: key, to: name }
  - { from: $.id, to: app }
  - { from: [$.capabilities, $.required], ignore: It describes the app to the vendor's service. }
