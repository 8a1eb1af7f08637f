import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** The files that hooks are given for each session, in a folder that only the user can enter. */
export class SessionFiles {
  private folder: string | undefined;

  pathOf(sessionID: string, name: string): string {
    this.folder ??= mkdtempSync(join(tmpdir(), "oc-agent-plugins-hooks-"));
    const own = join(this.folder, encodeURIComponent(sessionID));
    mkdirSync(own, { recursive: true, mode: 0o700 });
    return join(own, name);
  }

  /** One session's files, or all. */
  remove(sessionID = ""): void {
    if (this.folder) rmSync(join(this.folder, encodeURIComponent(sessionID)), { recursive: true, force: true });
  }
}
