# yaml-language-server: $schema=../../schemas/samples.schema.json
- title: skills at any depth, with copies for other tools left aside
  files:
    .claude/skills/a/SKILL.md: "---\ndescription: d\n---\nSame"
    skills/a/SKILL.md: "---\ndescription: d\n---\nSame"
    skills/a/agents/grader.md: Part of the skill
    topics/deep/café/SKILL.md: "---\ndescription: d\n---\n${CLAUDE_SKILL_DIR}"
    topics/lower/skill.md: Text
    node_modules/x/SKILL.md: Text
  plugins:
    - name: p
      format: skills
      components:
        skills:
          - { id: "p:a", file: <ROOT>/skills/a/SKILL.md }
          - { id: "p:café", variables: { CLAUDE_SKILL_DIR: <ROOT>/topics/deep/café } }
  diagnostics: [error files/letter-case topics/lower/skill.md:1]

- title: skills with agents of their own are still skills
  files:
    maker/SKILL.md: Text
    maker/agents/grader.md: Part of the skill
  plugins: [{ name: p, format: skills, components: { skills: [{ id: "p:maker" }] } }]

- title: a folder with a plugin beneath it is no skill folder
  files:
    skills/a/SKILL.md: Text
    plugins/x/.claude-plugin/plugin.json: { name: x }
  plugins: [{ name: skills, format: skills, components: { skills: [{ id: "skills:a" }] } }]
  diagnostics: [warning discovery/no-plugin plugins]

- title: nor is a folder of plugins that have no manifests
  files:
    one/commands/c.md: Text
    two/skills/s/SKILL.md: Text
  plugins:
    - { name: one, format: claude, components: { commands: [{ id: "one:c" }] } }
    - { name: two, format: skills, components: { skills: [{ id: "two:s" }] } }

- title: the frontmatter that sets up a turn is read as in a Claude Code plugin
  files:
    a/SKILL.md: "---\ndescription: d\nwhen_to_use: w\narguments: file mode\ncontext: fork\nagent: Explore\nmodel: a/b\n---\n$file"
    b/SKILL.md: "---\nmodel: sonnet\nshell: powershell\n---\n!`dir`"
  plugins:
    - format: skills
      components:
        skills:
          - { listing: d - w, argumentNames: [file, mode], fork: true, agent: explore, model: a/b }
          - { model: null, injection: null }
  diagnostics: [warning models/alias b/SKILL.md:2, warning common/turn/other-shell b/SKILL.md:3]
