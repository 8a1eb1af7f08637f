# yaml-language-server: $schema=../../../schemas/authoring.schema.json
host:
  manifests: [self]
