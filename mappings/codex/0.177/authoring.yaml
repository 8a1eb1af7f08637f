# yaml-language-server: $schema=../../../schemas/authoring.schema.json
marketplace:
  header:
    name: $.name
  entry:
    fields:
      name: $.name
  source:
    source.source: { value: local }
    source.path: $.path
host:
  manifests: [agent-plugins, self, claude, cursor]
  skips: [agents]
  rules:
    - id: version
      on: manifest
      under: any
      when: { all: [{ path: $.version, present: true }, { not: { path: $.version, matches: '^[A-Za-z0-9.+_-]*$' } }] }
      effect: refused
      message: Codex refuses a plugin whose `version` is not text of letters, digits and .+_- alone.
      remedy: Use a version such as "1.0.0".
    - id: relative-path
      on: location
      when: { not: { path: location, matches: '^\./' } }
      effect: differs
      message: Codex passes over a declared path without ./ at its start, and looks in the default place.
      remedy: Start the path with ./.
    - id: no-description
      on: skills
      when: { path: $.description, present: false }
      effect: dropped
      message: Codex drops a skill that has no `description`.
      remedy: Add one to its frontmatter.
    - id: placeholder
      on: mcp
      when: { path: body, matches: '\$\{[^{}]+\}' }
      effect: differs
      message: Codex passes this server's `${...}` on as it is written.
      remedy: Describe the server in a portable plugin's mcp.json, or use `cwd` and `env_vars`.
    - id: headers
      on: mcp
      when: { path: $.headers, present: true }
      effect: differs
      message: Codex does not send `headers`.
      remedy: Give them as `http_headers` too.
    - id: legacy-sse
      on: mcp
      under: portable
      when: { path: $.type, equals: sse }
      effect: dropped
      message: Codex drops a server that speaks legacy SSE.
      remedy: Use its streamable HTTP endpoint, if it has one.
    - id: handler
      on: hooks
      when: { path: $.type, in: [http, prompt, agent] }
      effect: dropped
      message: Codex runs only `command` and `mcp_tool` hooks.
      remedy: Use one of those.
    - id: marketplace-name
      on: marketplace
      when: { not: { path: $.name, matches: '^[\w-]+$' } }
      effect: refused
      message: Codex refuses a marketplace whose name is not letters, digits, hyphens and underscores.
      remedy: Choose another `name`.
