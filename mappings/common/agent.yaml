# yaml-language-server: $schema=../../schemas/mapping.schema.json
locate:
  default: [agents]
  syntax: markdown
  combine: replace
  files: { suffixes: [.md] }
schema: agent.schema.json
fields:
  - { from: [$.name, stem], to: name, convert: text }
  - { from: subfolders, to: group }
  - { from: body, to: body, expand: [plugin-root, plugin-data, project, option] }
  - { from: $.description, to: description, convert: text, expand: [option] }
  - { from: $.model, to: model, convert: [text, { replace: '^[Ii]nherit$|\[.*\]$', with: "" }, text] }
  - from: $.color
    to: color
    convert:
      - text
      - { replace: "^#(.)(.)(.)$", with: "#$1$1$2$2$3$3" }
      - miss: keep
        lookup:
          red: "#e5484d"
          orange: "#f76b15"
          gold: "#d4a017"
          yellow: "#f5d90a"
          green: "#30a46c"
          teal: "#12a594"
          cyan: "#00a2c7"
          blue: "#3e8ef7"
          indigo: "#5b5bd6"
          violet: "#8668d9"
          purple: "#9d5bd2"
          magenta: "#d6409f"
          pink: "#f08bbe"
          brown: "#ad7f58"
          gray: "#8b8d98"
  - from: $.tools
    to: tools
    # A wildcard over servers can deny their tools, but never grants them.
    convert: [{ list: words }, { replace: '^mcp__\*(__.*)?$', with: "" }, { list: words }]
    bridge: tool-rules
    expand: [plugin-root, plugin-data, project]
    invalid: reject
  - from: $.disallowedTools
    to: deniedTools
    # The vendor withholds the whole tool, whatever pattern follows its name.
    convert: [{ list: words }, { replace: '^([^(]+)\(.*\)$', with: $1 }]
    bridge: tool-rules
    invalid: reject
  - { from: $.readonly, to: readonly, convert: flag, invalid: reject }
  - { from: $.maxTurns, to: steps, convert: { scale: 1 }, invalid: reject }
  - { from: $.skills, to: skills, convert: { list: commas } }
  - from: $.isolation
    reject: entry
    message: This agent expects a checkout of its own, and would change yours here.
    remedy: Remove `isolation` to let it work in the session's directory.
  - { from: $.effort, report: info, ignore: Reasoning effort comes with the model's variant in OpenCode. }
  - { from: $.memory, report: info, ignore: OpenCode keeps no notes for an agent between sessions. }
  - { from: [$.background, $.is_background], ignore: The caller decides whether a subagent runs in the background. }
  - { from: $.initialPrompt, ignore: "It opens a session of a main agent, and plugin agents are subagents." }
  - id: not-for-plugins
    from: [$.permissionMode, $.hooks, $.mcpServers, $.allowed-tools]
    report: warning
    ignore: It has no effect in a plugin's agent at the vendor either.
