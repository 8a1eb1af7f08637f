# yaml-language-server: $schema=../../../schemas/mapping.schema.json
locate:
  syntax: json
schema: channel.schema.json
fields:
  - { from: $.server, to: name, invalid: reject }
  - { from: [$.displayName, $.userConfig], ignore: It sets the channel up in the vendor's interface. }
