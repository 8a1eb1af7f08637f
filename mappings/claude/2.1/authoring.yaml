# yaml-language-server: $schema=../../../schemas/authoring.schema.json
copies:
  manifest:
    fields:
      name: $.name
      version: $.version
      description: $.description
      # The standard allows an author with no name and any text as a homepage. This vendor's validator does not.
      author: { from: $.author, when: &named { path: $.author.name, matches: '.' } }
      homepage: { from: $.homepage, when: &linked { path: $.homepage, matches: '^[A-Za-z][A-Za-z0-9+.-]*:\S' } }
      repository: $.repository
      license: $.license
      keywords: $.keywords
  server:
    fields:
      type: $.transport
      command: $.command
      args: $.args
      env: $.env
      url: $.url
      headers: $.headers
    exact: [command, args, url]
  launcher: [sh, -c, 'cd "$1" && shift && exec "$@"', sh]
marketplace:
  header:
    name: $.name
    owner: $.owner
    description: $.description
  entry:
    fields:
      name: $.name
    defaults:
      description: $.description
  source:
    source: $.path
host:
  manifests: [self]
  bare: true
  rules:
    - id: no-name
      on: manifest
      when: { path: $.name, present: false }
      effect: refused
      message: Claude Code refuses a manifest without `name`.
      remedy: Add `name`.
    - id: reserved-name
      on: manifest
      when:
        path: $.name
        matches: '^(claude|anthropics?)($|[-._])|^cc[-._]plugin[-._]|official[-._]?(claude|anthropic)|(claude|anthropic)[-._]?official'
      effect: invalid
      message: Claude Code's validator keeps this name for its vendor's own plugins.
      remedy: Choose a `name` that does not start with claude, anthropic or cc-plugin, or call itself official.
    - id: version
      on: manifest
      when: { all: [{ path: $.version, present: true }, { not: { path: $.version, matches: "" } }] }
      effect: refused
      message: Claude Code refuses a plugin whose `version` is not text.
      remedy: Put the version in quotes.
    - id: author
      on: manifest
      when: { all: [{ path: $.author, present: true }, { not: *named }] }
      effect: invalid
      message: Claude Code's validator wants `author` to be an object with a `name`.
      remedy: 'Write "author": { "name": "..." }.'
    - id: homepage
      on: manifest
      when: { all: [{ path: $.homepage, present: true }, { not: *linked }] }
      effect: invalid
      message: Claude Code's validator wants `homepage` to be a URL.
      remedy: Start it with https://, or remove it.
    - id: relative-path
      on: location
      when: { not: { path: location, matches: '^(\./|\.$|https://)' } }
      effect: refused
      message: Claude Code refuses a plugin that declares a path without ./ at its start.
      remedy: Start the path with ./.
    - id: agents-folder
      on: location
      when: { all: [{ path: key, equals: agents }, { not: { path: location, matches: '\.md$' } }] }
      effect: refused
      message: Claude Code refuses a plugin whose `agents` names anything but .md files.
      remedy: List each agent's file, or remove `agents` to load all of agents/.
    - id: option-labels
      on: options
      when: { not: { all: [{ path: $.type, present: true }, { path: $.title, present: true }, { path: $.description, present: true }] } }
      effect: refused
      message: Claude Code refuses a plugin with an option that lacks `type`, `title` or `description`.
      remedy: Give the option all three.
    - id: option-name
      on: options
      when: { not: { path: key, matches: '^[A-Za-z_]\w*$' } }
      effect: refused
      message: Claude Code refuses a plugin with an option whose name is not letters, digits and underscores.
      remedy: Rename the option.
    - id: untyped-url
      on: mcp
      when: { all: [{ path: $.url, present: true }, { path: [$.type, $.command], present: false }] }
      effect: dropped
      message: Claude Code drops a remote server that has no `type`.
      remedy: 'Add "type": "http".'
    - id: switched-off
      on: mcp
      when: { not: { all: [{ not: { path: $.disabled, equals: true } }, { not: { path: $.enabled, equals: false } }] } }
      effect: differs
      message: Claude Code starts this server although it is switched off.
      remedy: Remove the server if it must not run.
    - id: reserved-marketplace
      on: marketplace
      when:
        path: $.name
        matches: '^(agent-skills|life-sciences|knowledge-work-plugins|inline|builtin|skills-dir|claude-code-(marketplace|plugins))$|^(claude|anthropic)[-._]*(marketplace|plugins)|official[-._]*(claude|anthropic)|(claude|anthropic)[-._]*official'
      effect: refused
      message: Claude Code keeps this marketplace name for itself.
      remedy: Choose another `name`.
    - id: no-owner
      on: marketplace
      when: { not: { path: $.owner.name, matches: '.' } }
      effect: refused
      message: Claude Code refuses a marketplace without an owner's name.
      remedy: 'Write "owner": { "name": "..." }.'
