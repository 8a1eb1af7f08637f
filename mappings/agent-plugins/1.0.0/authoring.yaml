# yaml-language-server: $schema=../../../schemas/authoring.schema.json
scaffold:
  manifest:
    $schema: { value: https://agent-plugins.org/schemas/1.0.0/plugin.schema.json }
    name: $.name
    version: { value: 0.1.0 }
    description: [$.description, { value: Say here what this plugin is for. }]
  skill:
    name: $.name
    description: { value: Say here what this skill does and when to use it. }
  body: |
    Write here the steps that the agent should follow.
