import type { Plugin } from "@opencode/plugin";

type Model = Parameters<Plugin.Context["session"]["switchModel"]>[0]["model"];

export interface Choice {
  readonly agent?: string;
  readonly model?: Model;
}

/**
 * A model or agent borrowed for one turn. OpenCode can only switch a whole session, and reads the selection at the
 * start of each step, before it knows whether that step begins the next queued message. So once a message is queued,
 * the borrowed choice is in place only while a tool call guarantees that the next step is still this turn's.
 */
export class Selection {
  private readonly queued = new Set<string>();
  private stepFollows = true;
  private hasEnded = false;
  private isApplied = false;
  private switching: Promise<void> = Promise.resolve();

  private constructor(
    private readonly ctx: Plugin.Context,
    private readonly sessionID: string,
    private readonly borrowed: Choice,
    private readonly usual: Choice,
  ) {}

  static async prepare(ctx: Plugin.Context, sessionID: string, borrowed: Choice): Promise<Selection> {
    const session = await ctx.session.get({ sessionID });
    // A fresh session has no selection, and none can be removed, so it returns to the defaults that it would use.
    const { data: agents } = await ctx.agent.list();
    const agent = session.agent ?? agents[0]?.id;
    const fallback = session.model || !borrowed.model ? undefined : (await ctx.model.default()).data;
    const model =
      session.model ??
      agents.find(({ id }) => id === agent)?.model ??
      (fallback ? { providerID: fallback.providerID, id: fallback.id } : undefined);
    return new Selection(ctx, sessionID, borrowed, { agent, model });
  }

  stepStarted(messageIDs: readonly (string | undefined)[]): Promise<void> {
    this.stepFollows = false;
    return messageIDs.some((id) => id !== undefined && this.queued.has(id)) ? this.end() : this.update();
  }

  /** The turn is about to begin, or has called a tool. */
  stepExpected(): Promise<void> {
    this.stepFollows = true;
    return this.update();
  }

  messageQueued(messageID: string): Promise<void> {
    this.queued.add(messageID);
    return this.update();
  }

  end(): Promise<void> {
    this.hasEnded = true;
    return this.update();
  }

  private update(): Promise<void> {
    const apply = async (): Promise<void> => {
      const isWanted = !this.hasEnded && (this.stepFollows || this.queued.size === 0);
      if (isWanted === this.isApplied) return;
      this.isApplied = isWanted;
      await (isWanted ? this.select(this.borrowed) : this.giveBack());
    };
    this.switching = this.switching.then(apply, apply);
    return this.switching;
  }

  /** What the user has picked in the meantime stays. */
  private async giveBack(): Promise<void> {
    const { agent, model } = await this.ctx.session.get({ sessionID: this.sessionID });
    const { borrowed, usual } = this;
    const hasOurModel = model && model.providerID === borrowed.model?.providerID && model.id === borrowed.model.id;
    await this.select({
      agent: agent && agent === borrowed.agent ? usual.agent : undefined,
      model: hasOurModel ? usual.model : undefined,
    });
  }

  private async select({ agent, model }: Choice): Promise<void> {
    const { ctx, sessionID } = this;
    if (agent) await ctx.session.switchAgent({ sessionID, agent });
    if (model) await ctx.session.switchModel({ sessionID, model });
  }
}
