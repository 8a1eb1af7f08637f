// Gives OpenCode the same kinds of work as the adapter does and keeps nothing, which shows how much OpenCode itself grows.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

async function setup(ctx) {
  const folder = join(ctx.location.directory, ".agents", "plugins");
  const eachPlugin = (add) => (editor) => {
    for (const name of readdirSync(folder)) add(editor, name, join(folder, name));
  };
  await ctx.skill.transform(
    eachPlugin((editor, name, root) => {
      const path = join(root, "skills", "guide", "SKILL.md");
      editor.add({ id: `${name}:guide`, name, description: name, path, content: readFileSync(path, "utf8") });
    }),
  );
  await ctx.agent.transform(eachPlugin((editor, name) => editor.update(`${name}:helper`, () => {})));
  await ctx.mcp.transform(
    eachPlugin((editor, name, root) => {
      const { command, args } = JSON.parse(readFileSync(join(root, ".mcp.json"), "utf8")).tools;
      editor.set(`${name}-tools`, { type: "local", command: [command, ...args] });
    }),
  );
  await ctx.command.transform((editor) => {
    const reload = () => Promise.all([ctx.skill, ctx.command, ctx.agent, ctx.mcp].map((domain) => domain.reload()));
    const answer = ({ sessionID }) => ctx.session.synthetic({ sessionID, text: "", description: ".", resume: false });
    editor.add({ name: "agent-plugins", execute: (call) => reload().then(() => answer(call)) });
    editor.add({ name: "agent-plugins-style", execute: answer });
    editor.add({ name: "agent-plugins-monitors", execute: answer });
    editor.add({ name: "kit:go", execute: ({ sessionID }) => ctx.session.prompt({ sessionID, text: "Go." }) });
  });
}

export default { setup };
