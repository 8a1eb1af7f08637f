# yaml-language-server: $schema=../../schemas/mapping.schema.json
schema: manifest.schema.json
fields:
  - { from: $.name, to: name, convert: text, invalid: reject }
  - { from: $.version, to: version }
  - { from: $.description, to: description }
  - { from: $.keywords, to: keywords }
  - id: credits
    from: [$.author, $.homepage, $.repository, $.license, "$['$schema']"]
    ignore: It describes the package and changes nothing that loads.
