# yaml-language-server: $schema=../../../schemas/mapping.schema.json
title: Gemini CLI
priority: 50
manifest:
  paths: [gemini-extension.json]
variables:
  plugin-root: [extensionPath]
  project: [workspacePath]
  separator: [pathSeparator, /]
  option: ["*"]
  environment: ["env:*", "*"]
differences:
  - topic: Command names
    vendor: "`commands/a/b.toml` is `/a:b`."
    here: It is `/<plugin>:a:b`, and also `/a:b` if `a` is the plugin's name.
  - topic: "`@{path}` in a command"
    vendor: The file's text takes its place.
    here: The file is attached to the message.
  - topic: Placeholders
    vendor: They expand in the manifest, hooks, skills and agents.
    here: The extension's folder expands in commands and context files too. Of variables without braces, only those in upper case expand.
  - topic: Settings
    vendor: They are asked for at install.
    here: Each comes from `configuration.userConfig`, under its variable's name, or else from that variable.
  - topic: A server's environment
    vendor: Variables that look sensitive are withheld unless `settings` declares them.
    here: It inherits OpenCode's environment, as every local server does.
  - topic: A server with `url` and no `type`
    vendor: Streamable HTTP is tried, then SSE.
    here: It is SSE if its path ends in `/sse`, and streamable HTTP otherwise.
  - topic: Policies that overlap
    vendor: The highest priority wins.
    here: The strictest wins.
  - topic: An agent without `max_turns`
    vendor: It stops after 30 turns.
    here: It has no limit of its own.
  - topic: A hook that exits with status 2 and prints nothing, or JSON that does not deny
    vendor: The documentation says that it blocks, and the program's source lets the action go ahead.
    here: It blocks.
  - topic: Excluding one of two tools that are one in OpenCode
    vendor: Without `read_many_files` there is still `read_file`, and without `list_directory` still `glob`.
    here: Both go.
  - topic: Extensions that the vendor's program has installed
    vendor: They load from `~/.gemini/extensions`.
    here: Add that folder to `discovery.paths`. The vendor's switches are not read.
