import type { Model } from "@opencode/plugin";

/** Reads `provider/model` or `provider/model#variant`. A model's own id may hold slashes. */
export function modelRef(written: string): Model.Ref {
  const [path = "", variant] = written.split("#");
  const [providerID, ...id] = path.split("/");
  return { providerID, id: id.join("/"), ...(variant ? { variant } : {}) } as Model.Ref;
}
