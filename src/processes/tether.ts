import type { Launch } from "./run.ts";

/** A watcher in the group waits for stdin to close, which happens however its other end goes. */
const watchInput = 'exec 3<&0 </dev/null; ({ read -r _ <&3; kill -s KILL 0; } >/dev/null 2>&1 &); exec "$@" 3<&-';

/** Has a long-lived program's group end even when this process is killed outright. POSIX only. */
export function tethered(launch: Omit<Launch, "input">): Launch {
  return {
    ...launch,
    program: "/bin/sh",
    args: ["-c", watchInput, "sh", launch.program, ...launch.args],
    holdsInput: true,
  };
}
