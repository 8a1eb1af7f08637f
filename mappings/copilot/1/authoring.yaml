# yaml-language-server: $schema=../../../schemas/authoring.schema.json
host:
  manifests: [agent-plugins, self, claude]
