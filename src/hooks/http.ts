import type { Exit } from "../processes/run.ts";
import { longestReply } from "./command.ts";
import type { ActiveHook } from "./roster.ts";

/** Only a 2xx answer is a reply. A redirect is not followed, since the headers were meant for one host. */
export async function post({ launch }: ActiveHook, payload: string, signal: AbortSignal): Promise<Exit> {
  const { url = "", headers } = launch.fields;
  const request = { method: "POST", body: payload, redirect: "manual", signal } as const;
  // The errors of `fetch` quote addresses and headers, which may hold secrets.
  const response = await fetch(url, { ...request, headers: { "content-type": "application/json", ...headers } }).catch(
    () => {
      throw new Error("its request failed");
    },
  );
  if (!response.ok) {
    await response.body?.cancel();
    throw new Error(`its server answered ${response.status}`);
  }
  let stdout = "";
  for await (const text of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
    stdout += text;
    if (stdout.length > longestReply) break;
  }
  return { status: 0, stdout, stderr: "" };
}
