# yaml-language-server: $schema=../../../schemas/mapping.schema.json
locate:
  syntax: json
  listed: fill
  entries: [$.properties]
envelope:
  schema: variables.schema.json
  fields:
    - { from: $.required, to: required }
    - { from: [$.properties, $.type], ignore: Each variable is read on its own. }
schema: variables.schema.json#/$defs/variable
set: { setting: variables, sensitive: true, publishable: true }
fields:
  - { from: key, to: name }
  - from: $.type
    to: type
    convert: { lookup: { string: string, number: number, integer: number, boolean: boolean, array: list }, miss: invalid }
  - { from: $.description, to: description }
  - { from: [$.default, $.const], to: default }
  - { from: $.enum, to: choices }
  - { from: $.minimum, to: minimum }
  - { from: $.maximum, to: maximum }
  - { id: form, from: [$.title, $.items, $.minLength, $.maxLength], ignore: It shapes the vendor's form. }
