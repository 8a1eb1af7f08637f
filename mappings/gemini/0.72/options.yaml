# yaml-language-server: $schema=../../../schemas/mapping.schema.json
locate:
  syntax: json
schema: setting.schema.json
invalid: reject
set: { setting: userConfig }
fields:
  - { from: $.envVar, to: name }
  - { from: $.description, to: description, invalid: drop }
  - { from: $.sensitive, to: sensitive }
  - { from: $.name, invalid: drop, ignore: It labels the vendor's form. }
