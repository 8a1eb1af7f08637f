import type { SessionMessageInfo } from "@opencode/client";
import type { DialectFile } from "../../generated/dialect.ts";
import type { Adapter } from "../adapter.ts";
import type { SessionFiles } from "./files.ts";
import type { HookSession } from "./session.ts";
import { Transcript } from "./transcript.ts";

interface Kept {
  readonly byDialect: Map<DialectFile, Transcript>;
  updated: Promise<unknown>;
}

/** The transcripts that hooks have asked for. Reading a history costs its length, so no tool call does that. */
export class Transcripts {
  private readonly kept = new WeakMap<HookSession, Kept>();

  constructor(
    private readonly adapter: Adapter,
    private readonly files: SessionFiles,
  ) {}

  /** The file as of the last update. The first call makes it. */
  async pathOf(session: HookSession, dialect: DialectFile): Promise<string> {
    const kept = this.kept.get(session) ?? {
      byDialect: new Map<DialectFile, Transcript>(),
      updated: Promise.resolve(),
    };
    this.kept.set(session, kept);
    let transcript = kept.byDialect.get(dialect);
    if (!transcript) {
      const path = this.files.pathOf(session.id, `transcript-${kept.byDialect.size}.jsonl`);
      transcript = new Transcript(path, dialect, {
        cwd: this.adapter.directory,
        sessionId: session.root.id,
        isSidechain: session !== session.root,
      });
      kept.byDialect.set(dialect, transcript);
      void this.update(session);
    }
    await kept.updated;
    return transcript.path;
  }

  /** Brings the session's files up to date, if it has any. A caller that has just read the history passes it. */
  async update(session: HookSession, known?: readonly SessionMessageInfo[]): Promise<void> {
    const kept = this.kept.get(session);
    if (!kept) return;
    kept.updated = kept.updated.then(() =>
      this.adapter.detach("write a transcript for hooks", async () => {
        // A deleted session can no longer be read.
        const messages = known ?? (await this.adapter.ctx.session.context({ sessionID: session.id }).catch(() => []));
        for (const transcript of kept.byDialect.values()) transcript.append(messages);
      }),
    );
    await kept.updated;
  }
}
