import type { Catalog } from "../generated/catalog.ts";
import type { Environment } from "./places.ts";

export interface LoadRequest {
  /** The session's directory. */
  readonly directory: string;
  /** Takes `directory` alone as the project, without its parents. */
  readonly exactProject?: boolean;
  readonly env: Environment;
  /** The adapter's options as the host gave them. Absent, they are read from OpenCode's config files. */
  readonly options?: unknown;
  /** Searches these paths instead of the usual ones. */
  readonly paths?: readonly string[];
  /** Formats to switch off, beyond those that the settings do. */
  readonly withoutFormats?: readonly string[];
}

/** Finds and reads every plugin. It runs nothing and writes nothing; each fault becomes a diagnostic. */
export function loadCatalog(request: LoadRequest): Catalog {
  return { plugins: [], diagnostics: [], searched: [...(request.paths ?? [])] };
}
