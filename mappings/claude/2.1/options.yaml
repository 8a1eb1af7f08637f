# yaml-language-server: $schema=../../../schemas/mapping.schema.json
locate:
  syntax: json
  entries: [$]
schema: option.schema.json
invalid: reject
set: { setting: userConfig }
fields:
  - { from: key, to: name }
  - from: $.type
    to: schema.type
    convert: { lookup: { string: string, directory: string, file: string, number: number, boolean: boolean }, miss: invalid }
  - { from: $.description, to: description }
  - { from: $.required, to: required }
  - { from: $.default, to: default }
  - { from: $.sensitive, to: sensitive }
  - { from: $.multiple, to: multiple }
  - { from: $.options, to: schema.enum }
  - { from: $.min, to: schema.minimum }
  - { from: $.max, to: schema.maximum }
  - { from: $.title, ignore: It labels the vendor's form. }
