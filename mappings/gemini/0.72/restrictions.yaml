# yaml-language-server: $schema=../../../schemas/mapping.schema.json
locate:
  default: [policies]
  syntax: toml
  files: { suffixes: [.toml], depth: 0 }
  entries: [$.rule]
envelope:
  schema: policy.schema.json#/$defs/file
  unknown: warning
  fields:
    - { from: $.rule, invalid: reject, ignore: Each rule is read on its own. }
    - from: $.safety_checker
      reject: entry
      message: A safety checker is a program of the vendor's, which OpenCode does not have.
      remedy: Write it as a rule or a hook.
schema: policy.schema.json
invalid: reject
unknown: warning
fields:
  - { from: $.decision, to: effect, convert: { lookup: { deny: deny, ask_user: ask }, miss: invalid } }
  - from: $.toolName
    to: names
    convert: { list: commas }
    # A command is the shell's alone.
    otherwise: { id: shell, from: $.commandPrefix, convert: [{ join: "" }, { replace: "^[^]+", with: run_shell_command }, text, { list: commas }] }
  - { from: $.mcpName, to: server }
  - { from: $.commandPrefix, to: patterns }
  - { from: [$.denyMessage, $.deny_message], to: reason, invalid: drop }
  - { from: $.priority, invalid: drop, ignore: The strictest rule wins. }
  - { from: [$.modes, $.interactive], ignore: "OpenCode counts as interactive, in the default mode." }
  - { from: [$.allowRedirection, $.allow_redirection], ignore: It widens only a rule that allows. }
  - id: conditions
    from: [$.argsPattern, $.commandRegex, $.subagent, $.toolAnnotations]
    reject: entry
    message: This rule has a condition that OpenCode's permissions cannot test.
    remedy: Narrow it with `toolName`, `mcpName` and `commandPrefix` alone, or write it as a hook.
rules:
  - id: allow
    when: { path: $.decision, equals: allow }
    ignore: entry
    message: A rule that allows has no effect in an extension, here or at the vendor.
    remedy: Allow the tool in OpenCode's own permissions.
  - id: other-mode
    when: { all: [{ path: $.modes, matches: . }, { not: { path: $.modes, equals: default } }] }
    ignore: entry
    message: This rule is for approval modes that OpenCode does not have.
    remedy: Add `default` to its `modes`.
  - id: headless
    when: { path: $.interactive, equals: false }
    reject: entry
    message: This rule is for runs without a terminal, which a plugin cannot tell from others.
    remedy: Remove `interactive`.
