# yaml-language-server: $schema=../../schemas/mapping.schema.json
locate:
  default: [skills]
  syntax: markdown
  files: { marker: SKILL.md, depth: 1 }
set: { argumentStyle: appended }
fields:
  - id: folder
    from: [child, $.name, stem]
    to: name
    convert: [text, { replace: '[^\p{L}\p{M}\p{N}_-]', with: "-" }]
sidecar:
  path: agents/openai.yaml
  schema: skill-policy.schema.json
  # A `policy` that cannot be read may hold a restriction.
  invalid: reject
  fields:
    - from: $.policy.allow_implicit_invocation
      to: manualOnly
      convert: [flag, { lookup: { "false": true }, miss: skip }]
    - { from: $.policy.products, ignore: It picks among the vendor's own products. }
    - { from: $.interface, invalid: drop, ignore: It styles the skill in the vendor's menus. }
    - { from: $.dependencies, invalid: drop, ignore: "It suggests servers to install, and a plugin ships its own." }
