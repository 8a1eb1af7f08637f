# yaml-language-server: $schema=../../../schemas/mapping.schema.json
title: Claude Code
priority: 20
manifest:
  paths: [.claude-plugin/plugin.json]
bare: [commands, agents, hooks]
variables:
  plugin-root: [CLAUDE_PLUGIN_ROOT]
  plugin-data: [CLAUDE_PLUGIN_DATA]
  project: [CLAUDE_PROJECT_DIR]
  skill-folder: [CLAUDE_SKILL_DIR]
  session: [CLAUDE_SESSION_ID]
  effort: [CLAUDE_EFFORT]
  option: [user_config.*]
  environment: ["*"]
differences:
  - topic: Commands and the model
    vendor: The model is told about commands and can load one as a skill.
    here: A command is a slash command only.
    cases: [commands-object, commands-nested, visibility, declared-add-or-replace, no-manifest]
  - topic: A skill and a command of one name
    vendor: The command replaces the skill.
    here: The command takes the slash command, and the skill keeps its id for the model.
    cases: [skill-command-clash]
  - topic: Frontmatter name
    vendor: The name replaces the id in the menu, is shown to the model beside it, and works without the plugin's prefix.
    here: The menu has both `/<plugin>:<id>` and `/<plugin>:<name>`. There is no bare `/<name>`, and the model sees the id alone.
    cases: [skill-alias-invoke, crlf-bom, names-skill, commands-nested, description-missing, yaml-lenient, yaml-broken, root-skill]
  - topic: CRLF in a body
    vendor: It reaches the model.
    here: Lines end in LF, so a checkout on Windows gives the same prompt.
    cases: [crlf-bom]
  - topic: A space in a command's file name
    vendor: The command is left out of the menu.
    here: It is in the menu, and can be typed with a hyphen for the space.
    cases: [commands-nested]
  - topic: Frontmatter that is not YAML
    vendor: Past a few one-line slips every field is lost, restrictions included, and `---` within a value ends it.
    here: Each field is recovered.
    cases: [yaml-lenient, yaml-broken]
  - topic: A folder under `agents` in the manifest
    vendor: The plugin is rejected.
    here: The folder's agents load.
    cases: [declared-agents-directory]
  - topic: Arguments in an injected command
    vendor: They are pasted in and run as shell code.
    here: They reach the command as data, word by word.
    cases: [shell-args-are-shell-code]
  - topic: Permission for an injected command
    vendor: One that would prompt cancels the invocation, unless `allowed-tools` covers it.
    here: OpenCode's shell permission decides, and by default it allows.
    cases: [shell-not-allowed]
  - topic: A sensitive option in a body
    vendor: A notice takes its place.
    here: The skill, command or agent is refused.
    cases: [vars-user-config]
  - topic: An injection in a skill
    vendor: It runs as it would in a command.
    here: It runs only when the skill's `allowed-tools` covers it, and otherwise stays as text.
  - topic: "`context: fork`, `agent` and `model` in a skill that the model loads"
    vendor: They apply as they do to its slash command.
    here: The session keeps its model, and a forking skill asks the model to delegate it.
  - topic: A manual-only skill
    vendor: The model's attempt to load it is refused.
    here: The attempt asks the user.
  - topic: "`allowed-tools`"
    vendor: It approves those tools for the turn.
    here: It lifts none of the user's rules.
  - topic: A required option with no value
    vendor: A body keeps the placeholder, and a server is skipped.
    here: Whatever uses it is held back until it has one.
  - topic: A restriction that cannot be read
    vendor: The file loads without it.
    here: The file is refused.
  - topic: A pattern in an agent's `tools`
    vendor: "`Bash(git:*)` grants all of `Bash`."
    here: It grants the commands that match.
  - topic: Letter case in an agent's `tools`
    vendor: A name in another case grants nothing.
    here: It grants that tool.
  - topic: An agent's `model`
    vendor: An alias or a bare id picks the model.
    here: The session's model is used, with a warning, unless it is `provider/model` or `agents.modelAliases` maps it.
  - topic: An agent's `isolation`
    vendor: The agent works in a checkout of its own.
    here: The agent is refused.
  - topic: A main agent in `settings.json`
    vendor: It becomes the session's agent.
    here: It stays a subagent, with a warning.
  - topic: A server that is switched off
    vendor: "It starts despite `disabled: true` or `enabled: false`."
    here: It is registered as disabled.
  - topic: An unset variable in a server
    vendor: The placeholder stays and the server starts.
    here: In `env` the entry is left out with a warning. Anywhere else the server is held back.
  - topic: Environment values for a remote server
    vendor: All but the vendor's own credentials are sent.
    here: The server is held back until the user trusts it, or `mcp.allowEnv` names each variable.
  - topic: Servers that OpenCode cannot reach
    vendor: WebSocket, OAuth over legacy SSE, `headersHelper` and bundles work.
    here: The server is refused, with a remedy.
  - topic: A `url` without `type`
    vendor: The server is invalid.
    here: It is an HTTP server.
  - topic: Two servers with one command line
    vendor: The second is suppressed.
    here: Both load.
  - topic: A declared path without `./`
    vendor: The plugin is rejected.
    here: It resolves from the plugin's root.
  - topic: A bad entry in the manifest
    vendor: A bad version, option, inline command, inline server or guarding hook rejects the plugin.
    here: It costs only itself.
  - topic: An unmet dependency
    vendor: The plugin does not load.
    here: It loads, with a warning.
  - topic: "`strict: false` beside a manifest"
    vendor: An entry that lists components conflicts with the manifest, and the plugin does not load.
    here: The entry is read as if it were strict.
  - topic: An unlisted folder with no manifest
    vendor: It is a plugin, whatever it holds.
    here: It is read in this format only when it has commands, agents or hooks. Otherwise only its skills load.
  - topic: A root `plugin.json` alone
    vendor: It is not read.
    here: It is judged as an Agent Plugins manifest, and rejects the plugin when it is not one.
  - topic: Hooks and monitors
    vendor: They run once the plugin is enabled.
    here: Both wait for the user's trust.
  - topic: When a monitor starts
    vendor: With the session, or with the skill that its `when` names.
    here: At `/agent-plugins-monitors start`, whatever its `when`.
  - topic: A style without `keep-coding-instructions`
    vendor: Only the system prompt's section on coding tasks is dropped.
    here: It replaces the whole base prompt, and is held back until `components.styles.allowSystemReplacement` is set.
  - topic: Language servers
    vendor: They run.
    here: None runs, and the plugin is `partial`. `/agent-plugins-lsp` shows their config.
  - topic: An installed plugin and a project's subfolders
    vendor: Only the starting folder's `.claude/settings.json` and `.claude/skills/` count.
    here: Those of each folder up to the repository's root count, and the nearest wins.
  - topic: An installed plugin that its marketplace has dropped or changed
    vendor: The marketplace's present entry decides, and without one the plugin does not load.
    here: A copy loads with the entry that it was installed from.
  - topic: A bad value in `enabledPlugins`
    vendor: The whole settings file is passed over.
    here: That plugin alone stays off.
