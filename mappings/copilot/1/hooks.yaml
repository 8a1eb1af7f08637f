# yaml-language-server: $schema=../../../schemas/mapping.schema.json
extends: [hook]
locate:
  default: [hooks.json]
  fallback: hooks/hooks.json
  listed: fill
envelope:
  schema: hook.schema.json#/$defs/file
  fields:
    - { from: $.disableAllHooks, ignore: "While it is false, the hooks load." }
  rules:
    - id: switched-off
      when: { path: $.disableAllHooks, equals: true }
      ignore: entry
      message: Its author has switched the hooks of this file off.
      remedy: Remove `disableAllHooks`.
schema: hook.schema.json
fields:
  - { id: command, from: [$.bash, $.command], to: command, expand: &places [plugin-root, plugin-data] }
  - { from: $.cwd, to: cwd, expand: *places }
  - { from: $.env, to: env, expand: *places }
  - { id: timeout, from: [$.timeoutSec, $.timeout], to: timeout, convert: { scale: 1000 }, invalid: drop }
  - { from: $.url, to: url }
  - { from: $.headers, to: headers, convert: { replace: '\$(\w+)', with: "$${$1}" }, expand: [environment] }
  - { from: $.allowedEnvVars, to: headerEnv }
  - { from: $.powershell, ignore: "Every hook runs in bash, or in sh where there is none." }
  - { from: $.comment, ignore: It is a remark for people. }
rules:
  - id: typed-prompt
    when: { path: $.type, equals: prompt }
    reject: entry
    message: This hook types a prompt in the user's name, which no plugin may do here.
    remedy: Ship the prompt as a command.
  - id: powershell-only
    when: { all: [{ path: $.powershell, present: true }, { path: $.bash, present: false }, { path: $.command, present: false }] }
    reject: entry
    message: This hook is written for PowerShell alone, which is not used here.
    remedy: Give it a `bash` command too.
