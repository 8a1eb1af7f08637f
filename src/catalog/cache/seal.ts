import { createCipheriv, createDecipheriv, createHash } from "node:crypto";
import { edition } from "../../generated/edition.ts";

// A result is encrypted under the digest of its inputs and of this build. So only a reader of those very files can
// open it, and a damaged one does not open at all.

const cipherName = "aes-128-gcm";
const keyBytes = 16;
const tagBytes = 16;
/** A key seals only the one result that its inputs give, so the nonce need not vary. */
const nonce = Buffer.alloc(12);

export interface Seal {
  /** What to file the result under: the half of the digest that is not the key. */
  readonly name: string;
  close(value: unknown): string;
  /** Undefined unless it is given what `close` returned. */
  open(sealed: string): unknown;
}

export function sealFor(inputs: readonly string[]): Seal {
  const hash = createHash("sha256").update(`${edition};${inputs.map(({ length }) => length)};`);
  for (const input of inputs) hash.update(input);
  const digest = hash.digest();
  const key = digest.subarray(0, keyBytes);
  return {
    name: digest.toString("base64", keyBytes),
    close(value) {
      const cipher = createCipheriv(cipherName, key, nonce);
      const parts = [cipher.update(JSON.stringify(value)), cipher.final(), cipher.getAuthTag()];
      return Buffer.concat(parts).toString("base64");
    },
    open(sealed) {
      try {
        const bytes = Buffer.from(sealed, "base64");
        const decipher = createDecipheriv(cipherName, key, nonce, { authTagLength: tagBytes });
        const text = decipher.setAuthTag(bytes.subarray(-tagBytes)).update(bytes.subarray(0, -tagBytes));
        decipher.final();
        return JSON.parse(text.toString());
      } catch {
        return undefined;
      }
    },
  };
}
