import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { checkRef, checkSubdirectory, isGitUrl, withoutCredentials } from "../../src/manager/sources/address.ts";
import { redact } from "../../src/report/redact.ts";
import { holds } from "../support/property.ts";

describe("whatever the text", () => {
  const piece = fc.constantFrom(
    ..."-./\\:@?# \n+",
    "..",
    "a",
    "C:",
    "git@",
    "host.com",
    "https://",
    "ssh://",
    "file://",
    "ext::",
  );
  const text = fc.array(piece, { maxLength: 7 }).map((pieces) => pieces.join(""));
  const accepted = (check, value) => {
    try {
      return check(value) ?? "";
    } catch {
      return "";
    }
  };

  test("nothing that is accepted is an option, a helper or a way out", () => {
    holds(
      fc.property(text, (value) => {
        expect(isGitUrl(value) ? value : "").not.toMatch(/^-|^\w+::|^ssh:\/\/-|\n/);
        expect(accepted(checkRef, value)).not.toMatch(/^[-+]|[:\s]/);
        expect(join("/root", accepted(checkSubdirectory, value))).toMatch(/^\/root(?:\/|$)/);
      }),
      { numRuns: 2000 },
    );
  });

  test("a password is neither stored nor shown", () => {
    const password = fc.stringMatching(/^[a-z:@/%!]{0,6}$/).map((rest) => `${rest}s3cret${rest}`);
    holds(
      fc.property(fc.constantFrom("https", "ssh"), password, (scheme, secret) => {
        const url = `${scheme}://me:${secret}@example.com/r.git`;
        expect(redact(`fatal: '${url}' failed`)).not.toContain("s3cret");
        expect(isGitUrl(url) ? withoutCredentials(url) : "").not.toContain("s3cret");
      }),
      { numRuns: 2000 },
    );
  });
});
