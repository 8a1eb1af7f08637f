# yaml-language-server: $schema=../../schemas/mapping.schema.json
schema: prompt.schema.json
fields:
  - { from: body, to: body, expand: [plugin-root, plugin-data, project, skill-folder, session, effort, option] }
  - { from: $.description, to: description, convert: text, expand: [option] }
  - { from: $.argument-hint, to: argumentHint, convert: text }
  - id: alias
    from: $.name
    to: alias
    # A name that cannot be typed after a slash gives no alias.
    convert: [text, { replace: '^.*[^\p{L}\p{N}_:-].*$', with: "" }, text]
  - from: $.allowed-tools
    to: allowedTools
    convert: { list: words }
    bridge: tool-rules
    expand: [plugin-root, plugin-data, project, skill-folder]
  - { from: $.disallowed-tools, to: deniedTools, convert: { list: words }, bridge: tool-rules, invalid: reject }
  - { from: $.disable-model-invocation, to: manualOnly, convert: flag, invalid: reject }
  - { from: $.user-invocable, to: userInvocable, convert: flag, invalid: reject }
  - id: credits
    from: [$.license, $.compatibility, $.metadata]
    ignore: It is for people and has no effect at the vendor either.
