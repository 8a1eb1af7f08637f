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
  - { from: $.type, to: schema.type }
  - { from: $.description, to: description }
  - { from: [$.default, $.const], to: default }
  - { from: $.const, to: schema.const }
  - { from: $.enum, to: schema.enum }
  - { from: $.minimum, to: schema.minimum }
  - { from: $.maximum, to: schema.maximum }
  - { from: $.exclusiveMinimum, to: schema.exclusiveMinimum }
  - { from: $.exclusiveMaximum, to: schema.exclusiveMaximum }
  - { from: $.minLength, to: schema.minLength }
  - { from: $.maxLength, to: schema.maxLength }
  - { from: $.minItems, to: schema.minItems }
  - { from: $.maxItems, to: schema.maxItems }
  - { from: $.items, to: schema.items }
  - { from: $.properties, to: schema.properties }
  - { from: $.required, to: schema.required }
  - { from: $.title, ignore: It labels the vendor's form. }
