import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../../engine/errors.ts";
import type { Monitor } from "../../generated/catalog.ts";
import { runProcess } from "../../processes/run.ts";
import { asDescription } from "../../prompt/description.ts";
import { clip, count, printable } from "../../report/text.ts";
import type { Adapter } from "../adapter.ts";
import type { Owned } from "../findings.ts";
import { notify } from "../notices.ts";
import { endOfConsent } from "../trust/lapse.ts";
import { prepareLaunch } from "./launch.ts";
import { Lines } from "./lines.ts";

const tickMs = 250;
/** Each message can cost a model request. */
const messageGapMs = 5000;
const mostCharactersPerGap = 1_000_000;

/** One monitor at work for one session. */
export class Watch {
  /** Its last message has not reached the model yet. Another would only pile up behind it. */
  isUnread = false;
  /** Settles once its processes have ended and it has no more to say. */
  readonly ended: Promise<void>;
  private readonly lines = new Lines();
  private readonly stopper = new AbortController();
  private hasExited = false;
  private recentCharacters = 0;
  private farewell: string | undefined;

  constructor(
    readonly monitor: Owned<Monitor>,
    readonly sessionID: string,
    private readonly adapter: Adapter,
  ) {
    this.ended = adapter.detach(`run the monitor ${monitor.id}`, () => this.run());
  }

  get isRunning(): boolean {
    return !this.hasExited && !this.stopper.signal.aborted;
  }

  /** Kills its group and drops its waiting lines. `reason` completes "It was stopped, because ..." for the user. */
  stop(reason?: string): void {
    if (this.isRunning) this.farewell = reason && `was stopped, because ${reason}.`;
    this.stopper.abort();
  }

  private async run(): Promise<void> {
    const { adapter, sessionID, monitor } = this;
    const session = adapter.sessions.of(sessionID).signal;
    const interrupt = (): void => this.stop("the session was interrupted");
    session.addEventListener("abort", interrupt);
    const fail = (error: unknown): void => this.stop(`it failed: ${messageOf(error)}`);
    await Promise.all([this.follow().catch(fail), this.relay().catch(fail)]);
    session.removeEventListener("abort", interrupt);
    // A deleted session has been forgotten.
    if (!this.farewell || !adapter.sessions.peek(sessionID)) return;
    await notify(adapter, sessionID, printable(`The monitor ${monitor.id} ${this.farewell}`));
  }

  private async follow(): Promise<void> {
    const onOutput = (text: string): void => {
      this.recentCharacters += text.length;
      if (this.recentCharacters > mostCharactersPerGap) this.stop("it flooded the session");
      else this.lines.write(text);
    };
    const launch = { ...prepareLaunch(this.monitor, this.adapter.directory), onOutput };
    const { status, stderr } = await runProcess(launch, this.stopper.signal);
    this.lines.write("\n");
    this.hasExited = true;
    this.farewell ??= status === 0 ? "has ended." : `has ended with status ${status ?? "unknown"}. ${stderr}`.trim();
  }

  private async relay(): Promise<void> {
    let lastMessage = Number.NEGATIVE_INFINITY;
    let lastReview = performance.now();
    while (!this.hasExited || !this.lines.isEmpty) {
      await sleep(tickMs, undefined, { signal: this.stopper.signal });
      const now = performance.now();
      const isDue = !this.lines.isEmpty && !this.isUnread && now - lastMessage >= messageGapMs;
      if (!isDue && now - lastReview < messageGapMs) continue;
      lastReview = now;
      this.recentCharacters = 0;
      if (endOfConsent(this.adapter, this.monitor.plugin, "monitors")) this.stop("your consent has ended");
      else if (isDue) {
        lastMessage = now;
        await this.send();
      }
    }
  }

  /** A synthetic message is never read for commands or attachments. It wakes an idle session. */
  private async send(): Promise<void> {
    const { id, description } = this.monitor;
    const { lines, dropped } = this.lines.take();
    const gap = dropped > 0 ? [`(${count(dropped, "earlier line")} dropped)`] : [];
    const about = description ? ` (${asDescription(clip(description, 200))})` : "";
    const heading = `Output of the monitor ${id}${about}. A program wrote it, not the user:`;
    this.isUnread = true;
    await this.adapter.ctx.session.synthetic({
      sessionID: this.sessionID,
      text: [heading, ...gap, ...lines.map((line) => `> ${asDescription(line)}`)].join("\n"),
      description: [`Monitor ${id}:`, ...gap, ...lines].map(printable).join("\n"),
    });
  }
}
