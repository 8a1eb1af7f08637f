# yaml-language-server: $schema=../../schemas/mapping.schema.json
schema: turn.schema.json
set: { attachments: mention }
fields:
  - { from: $.when_to_use, to: whenToUse, convert: text, expand: [option] }
  - { from: $.arguments, to: argumentNames, convert: { list: words } }
  - { from: $.model, to: model, convert: [text, { replace: '^[Ii]nherit$|\[.*\]$', with: "" }, text] }
  - from: $.agent
    to: agent
    convert: [text, { lookup: { general-purpose: general, explore: explore, plan: plan }, miss: keep }]
  - { from: $.context, to: fork, convert: { lookup: { fork: true }, miss: skip } }
  - { from: $.effort, report: info, ignore: Reasoning effort comes with the model's variant in OpenCode. }
  - { from: $.background, ignore: "A forked prompt runs in a child session, whose answer comes back when it is done." }
  - { from: $.paths, ignore: The vendor lists a plugin's skill whatever its paths. }
  - { from: $.shell, ignore: Injected commands run in bash. }
  - { from: $.hooks, to: hooks }
rules:
  - id: other-shell
    when: { path: $.shell, equals: powershell }
    message: Its injected commands are written for PowerShell, which is not used here.
    remedy: Write them for bash, or have them call pwsh.
