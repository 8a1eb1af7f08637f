import { type Model, startModel } from "../host/model.ts";
import type { ModelRequest } from "../host/model-request.ts";
import { adapterWithoutServers, newProject, throwawayFolder } from "../host/profile.ts";
import { type Server, startServer } from "../host/server.ts";

interface Listing {
  readonly skills: number;
  /** Of OpenCode's listing, with its heading and built-in skills, and of the index of folded plugins. */
  readonly characters: number;
}

export interface Comparison {
  readonly unfolded: Listing;
  readonly folded: Listing;
  /** A folded skill that the model looked for by its description, and whether it then found and loaded it. */
  readonly sought?: { readonly id: string; readonly isLoaded: boolean };
}

/** What the real OpenCode tells the model of these plugins' skills, with no budget and with the default one. */
export async function compareListings(paths: readonly string[]): Promise<Comparison> {
  const [server, model] = await Promise.all([startServer({ home: throwawayFolder() }), startModel()]);
  try {
    const whole = await turn(
      server,
      model,
      adapterWithoutServers(paths, { skills: { listingBudget: Number.MAX_SAFE_INTEGER } }),
    );
    const budgeted = await turn(server, model, adapterWithoutServers(paths));
    const sizes = { unfolded: listingIn(whole), folded: listingIn(budgeted) };

    const listed = skillsIn(budgeted);
    const hidden = [...skillsIn(whole)].filter(([id]) => !listed.has(id));
    const [id, query] = hidden[Math.floor(hidden.length / 2)] ?? [];
    if (id === undefined) return sizes;
    model.script({ tool: "get_available_skills", input: { query } }, { tool: "skill", input: { id } });
    const [found, loaded] = (await turn(server, model, adapterWithoutServers(paths))).toolResults;
    const isLoaded = !!found?.includes(`- ${id}: `) && !!loaded?.startsWith(`<skill_content name="${id}">`);
    return { ...sizes, sought: { id, isLoaded } };
  } finally {
    await Promise.all([server.stop(), model.stop()]);
  }
}

async function turn(server: Server, model: Model, adapter: object): Promise<ModelRequest> {
  const project = newProject(server, { ...model.config, plugins: [adapter] });
  await (await project.session()).prompt("Hello.");
  await project.unload();
  return model.last();
}

/** Descriptions by id. */
function skillsIn({ system }: ModelRequest): Map<string, string> {
  const entries = system.matchAll(/<id>(.*)<\/id>\n.*\n *<description>(.*)<\/description>/g);
  return new Map(Array.from(entries, ([, id = "", description = ""]) => [id, description]));
}

function listingIn(request: ModelRequest): Listing {
  const parts = [/^Skills provide specialized.*?<\/available_skills>/ms, /^Not listed: .*/ms];
  const characters = parts.reduce((sum, part) => sum + (part.exec(request.system)?.[0].length ?? 0), 0);
  return { skills: skillsIn(request).size, characters };
}
