import type { ModelRequest } from "../../scripts/host/model-request.ts";
import type { Session, TurnOptions } from "../../scripts/host/session.ts";
import type { Tree } from "../support/files.ts";
import type { Project } from "../support/host.ts";

export const allowAll = { permissions: [rule("*", "*", "allow")] };

export function rule(action: string, resource: string, effect: string) {
  return { action, resource, effect };
}

export function markdown(frontmatter: string, body = "Body."): string {
  return `---\n${frontmatter}\n---\n${body}`;
}

/** The `plugins` of a project that has one Claude Code plugin, `demo`. */
export function claudePlugin(files: Tree) {
  return { demo: { ".claude-plugin/plugin.json": { name: "demo" }, ...files } };
}

export function cursorPlugin(files: Tree) {
  return { demo: { ".cursor-plugin/plugin.json": { name: "demo" }, ...files } };
}

export function call(tool: string, input: object) {
  return { tool, input };
}

export function shell(command: string) {
  return call("shell", { command });
}

export function delegate(agent: string) {
  return call("subagent", { agent, description: "Task", prompt: "Work." });
}

/** Has `agent` make the calls one by one as a subagent, and returns its last request with the prompts that it raised. */
export async function runAgent(
  project: Project,
  agent: string,
  calls: ReturnType<typeof call>[],
  options?: TurnOptions,
) {
  project.model.script(delegate(agent), ...calls, "Finished.");
  const { asked } = await (await project.session()).prompt("Go.", options);
  return { ...(project.model.requests.at(-2) as ModelRequest), asked };
}

/** A model step that stays open until it is released. */
export function heldStep() {
  let release = (_reply?: unknown) => {};
  let arrive = () => {};
  const reply = new Promise((resolve) => {
    release = (answer = "Released.") => resolve(answer);
  });
  const reached = new Promise<void>((resolve) => {
    arrive = resolve;
  });
  const step = () => {
    arrive();
    return reply;
  };
  return { step, reached, release };
}

/** All that the adapter has shown to the user in a session. */
export async function notices(session: Session): Promise<string[]> {
  const waiting = (await session.inbox()).map(({ type, payload }) => ({ type, ...payload }));
  return [...(await session.messages()), ...waiting]
    .filter(({ type, text }) => type === "synthetic" && text === "")
    .map(({ description }) => description);
}

/** Runs `/agent-plugins` in a new session, and returns the report with its lines joined. */
export async function report(project: Project, name = ""): Promise<string> {
  const session = await project.session();
  await session.command("agent-plugins", name);
  return (await notices(session)).join(" ").replace(/\s+/g, " ");
}

/** Runs one of the adapter's commands, and returns the last that the user was shown, on one line. */
export async function answerTo(session: Session, command: string, text = ""): Promise<string> {
  await session.command(command, text);
  return ((await notices(session)).at(-1) ?? "").replace(/\s+/g, " ");
}

/** A Claude Code plugin of any name. */
export function named(name: string, files: Tree, manifest = {}) {
  return { [name]: { ".claude-plugin/plugin.json": { name, ...manifest }, ...files } };
}
