import { asList } from "../../engine/values.ts";
import type { Facts, Moment } from "../../generated/dialect.ts";
import { type Answer, combine, noOutcome, type Outcome } from "../../hooks/combine.ts";
import { type Match, matchHooks } from "../../hooks/match.ts";
import { UnreadablePatch } from "../../hooks/patch.ts";
import { type ActiveHook, HookRoster } from "../../hooks/roster.ts";
import { runHook } from "../../hooks/run.ts";
import type { Call } from "../../hooks/views.ts";
import { type Adapter, perAdapter, perScan } from "../adapter.ts";
import { modelRef } from "../host/model.ts";
import { isBefore22 } from "../host/version.ts";
import { notify, notifyNow } from "../notices.ts";
import { isStillTrusted } from "../trust/lapse.ts";
import { meetsRule } from "./conditions.ts";
import { deliverLate, tellUser } from "./delivery.ts";
import { SessionFiles } from "./files.ts";
import { judgeMark, servicesFor } from "./services.ts";
import { HookSession, Interrupted } from "./session.ts";
import { storedSkills, switchOn } from "./skills.ts";
import { Transcripts } from "./transcripts.ts";

export interface Firing {
  readonly facts?: Facts | ((hook: ActiveHook) => Facts);
  readonly call?: Call;
  readonly only?: (hook: ActiveHook) => boolean;
  /** By default, hooks end when their session is interrupted. */
  readonly signal?: AbortSignal;
}

const needsNewerHost: readonly Moment[] = ["session-start", "subagent-start", "response", "stop", "subagent-stop"];
const mostSessions = 1000;

const rosterOf = perScan(
  ({ inventory, ctx, findings }) =>
    new HookRoster(inventory.catalog.plugins, (hook) => {
      if (!isBefore22(ctx.app) || !asList(hook.contract.at).some((moment) => needsNewerHost.includes(moment)))
        return true;
      const message = `Its ${hook.event} hooks need OpenCode 2.2, and do not run.`;
      findings.add(
        { rule: "hooks/old-host", severity: "warning", message, remedy: "Upgrade OpenCode.", cost: "lost" },
        hook,
      );
      return false;
    }),
);

/** Runs the hooks of one directory. The modules beside it say when, and apply what comes back. */
export class HookRuntime {
  static readonly of = perAdapter((adapter) => new HookRuntime(adapter));

  readonly sessions = new Map<string, HookSession>();
  readonly files = new SessionFiles();
  readonly transcripts: Transcripts;

  private constructor(readonly adapter: Adapter) {
    this.transcripts = new Transcripts(adapter, this.files);
  }

  get roster(): HookRoster {
    return rosterOf(this.adapter);
  }

  /** Nothing when no hook can run for it. */
  async sessionOf(sessionID: string): Promise<HookSession | undefined> {
    if (this.roster.all.length === 0) return undefined;
    const session = this.sessions.get(sessionID) ?? (await this.meet(sessionID));
    // The most recently used comes last.
    this.sessions.delete(sessionID);
    this.sessions.set(sessionID, session);
    const [oldest] = this.sessions.values();
    if (oldest && this.sessions.size > mostSessions) this.forget(oldest);
    return session.isJudge ? undefined : session;
  }

  /** As the adapter's guard, but what `fire` is known to reject with is no fault to report. */
  guard<Input>(task: string, hook: (input: Input) => Promise<unknown>): (input: Input) => Promise<void> {
    return this.adapter.guard(task, (input: Input) =>
      hook(input).catch((error: unknown) => {
        if (!(error instanceof Interrupted || error instanceof UnreadablePatch)) throw error;
      }),
    );
  }

  detach(task: string, work: () => Promise<unknown>): Promise<void> {
    return this.guard(task, work)(undefined);
  }

  /** Rejects when the hooks are interrupted, or a patch that they must see cannot be read. */
  async fire(
    moment: Moment,
    session: HookSession,
    { facts, call, only, signal = session.signal }: Firing = {},
  ): Promise<Outcome> {
    const { adapter } = this;
    const isOn = (hook: ActiveHook): boolean =>
      (!only || only(hook)) &&
      (hook.skill === undefined || (session.hasSkill(hook.skill) && !session.root.spent.has(hook.id)));
    const hooks = this.roster.at(moment, call?.tool).filter(isOn);
    if (hooks.length === 0) return noOutcome;

    const factsFor = (hook: ActiveHook): Facts => ({
      ...this.standingFacts(session, hook),
      ...(typeof facts === "function" ? facts(hook) : facts),
    });
    const matches = matchHooks(hooks, { directory: adapter.directory, facts: factsFor, call }, (rule, view) =>
      meetsRule(rule, view, adapter),
    );
    if (matches.length === 0) return noOutcome;
    if (!call) await this.transcripts.update(session);
    const prepared = await Promise.all(matches.map((match) => this.withTranscripts(match, moment, session)));
    // Last, so that nothing is awaited between the check and the start.
    const plugins = new Set(matches.map(({ hook }) => hook.plugin));
    // Calls may now go unguarded, so the user hears at once where the turn has another request to make anyway.
    const tell = call || moment === "tool-batch" ? notifyNow : notify;
    const trusted = [...plugins].filter((plugin) => isStillTrusted(adapter, plugin, session.root.id, tell));

    const finished: Answer[] = [];
    const running = prepared
      .filter(({ hook }) => trusted.includes(hook.plugin))
      .map(async (match) => {
        const answering = this.answer(match, moment, session, signal);
        // Nothing would be left to receive a background hook's answer.
        if ((match.hook.background || match.hook.wakes) && moment !== "session-end") {
          answering.then(
            (late) => deliverLate(late, moment, session, adapter),
            () => {},
          );
          return [];
        }
        const own = await answering;
        finished.push(...own);
        return own;
      });
    const answers = (await Promise.all(running)).flat();
    tellUser(answers, moment, session, adapter);
    return combine(answers, finished);
  }

  forget(session: HookSession): void {
    session.cancel();
    this.sessions.delete(session.id);
    this.files.remove(session.id);
  }

  private async withTranscripts(match: Match, moment: Moment, session: HookSession): Promise<Match> {
    const { speaks } = match.hook;
    const transcript = await this.transcripts.pathOf(session.root, speaks);
    const own = moment === "subagent-stop" ? await this.transcripts.pathOf(session, speaks) : undefined;
    const complete = (facts: Facts): Facts => ({
      ...facts,
      transcript,
      agent: facts.agent && { ...facts.agent, transcript: own },
    });
    return { ...match, runs: match.runs.map(({ facts, view }) => ({ facts: complete(facts), view })) };
  }

  /** The files of a patch take turns, so that a large one does not start a process for each at once. */
  private async answer(
    { hook, runs, isWhole }: Match,
    moment: Moment,
    session: HookSession,
    signal: AbortSignal,
  ): Promise<Answer[]> {
    const { root } = session;
    if (hook.once && hook.skill) root.spent.add(hook.id);
    const answers: Answer[] = [];
    for (const { facts, view } of runs) {
      const reply = await runHook(hook, facts, servicesFor(session, this.adapter), signal);
      answers.push({ ...reply, hook, view });
      if (reply.environment)
        root.environments.set(hook.plugin.name, { ...root.environments.get(hook.plugin.name), ...reply.environment });
      if (reply.decision === "deny" && moment === "before-tool") break;
    }
    // Allowing one file of a patch does not allow the others.
    const allowsAll = isWhole && answers.every(({ decision }) => decision === "allow");
    return answers.map((answer) =>
      answer.decision === "allow" && !allowsAll ? { ...answer, decision: undefined } : answer,
    );
  }

  private standingFacts(session: HookSession, { event, plugin }: ActiveHook): Facts {
    const { directory, project } = this.adapter;
    const now = new Date();
    return {
      event,
      time: now.getTime(),
      timestamp: now.toISOString(),
      pluginRoot: plugin.root,
      pluginData: plugin.dataDirectory,
      session: session.root.id,
      directory,
      repository: project,
      directories: [directory],
      model: session.model?.id,
      turn: session.root.turn,
      agent: session.parent && { id: session.id, type: session.agent },
    };
  }

  private async meet(sessionID: string): Promise<HookSession> {
    const { ctx } = this.adapter;
    const { parentID, fork, agent, model, metadata } = await ctx.session.get({ sessionID });
    const parent = parentID === undefined ? undefined : await this.sessionOf(parentID);
    const isJudge = metadata?.[judgeMark] === true || (parentID !== undefined && !parent);
    const settled = model ?? parent?.model ?? (await ctx.model.default()).data;
    const origins = this.roster.all.some(({ skill }) => skill) ? [sessionID, ...(fork ? [fork.sessionID] : [])] : [];
    const skills = await Promise.all(origins.map((id) => storedSkills(id, this)));
    // Another hook of the same session may have got here first.
    const session = this.sessions.get(sessionID) ?? new HookSession(sessionID, parent, isJudge);
    session.agent ??= agent;
    session.model ??= settled ? modelRef(`${settled.providerID}/${settled.id}`) : undefined;
    this.sessions.set(sessionID, session);
    await switchOn(skills.flat(), session, this);
    return session;
  }
}
