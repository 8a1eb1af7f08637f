import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { holds } from "../support/property.ts";
import { injectionOf } from "./support.ts";

const folder = mkdtempSync(join(tmpdir(), "injection-"));
afterAll(() => rmSync(folder, { recursive: true }));

const shells = ["bash", "dash"].filter((shell) => spawnSync(shell, ["-c", ":"]).status === 0);

/** Runs a script in a real shell. `marked` says that typed text ran, since only that text makes the marker. */
function run(shell, { script, environment }) {
  const env = { PATH: process.env.PATH, HOME: folder, ...environment };
  const { stdout } = spawnSync(shell, ["-c", script], { cwd: folder, env, encoding: "utf8", input: "" });
  const marked = existsSync(join(folder, "marker"));
  rmSync(join(folder, "marker"), { force: true });
  return { stdout, marked };
}

const quote = (word) => `'${word.replaceAll("'", "'\\''")}'`;
const pieces = [
  "$(touch marker)",
  "`touch marker`",
  "; touch marker;",
  "\ntouch marker\n",
  "\nE\n",
  "\nEND_0\n",
  "$HOME",
];
const hostile = fc.string({ unit: fc.constantFrom(...pieces, ..."'\"\\ \t*~#!&|<>(){}[]$`-%aé😀"), minLength: 1 });

/** In each, `@` is the placeholder and the output is its value between square brackets. */
const everywhere = [
  "printf [%s] @",
  'printf %s "[@]"',
  "printf %s '[@]'",
  'printf %s "$(printf [%s] @)"',
  "printf %s \"$(printf %s '[@]')\"",
  'x=`printf %s "[@]"`; printf %s "$x"',
  'printf %s "`printf %s \\"[@]\\"`"',
  'x=@; printf [%s] "$x"',
  'export x=@; printf [%s] "$x"',
  "printf [%s] ${none:-@}",
  'printf [%s] "${none:-@}"',
  'printf [%s] "${none:-"@"}"',
  "printf [%s] ${none:-'@'}",
  'x=$(cat <<E\n[@]\nE\n); printf %s "$x"',
  "x=$(cat <<'E'\n[@]\nE\n); printf %s \"$x\"",
  'x=$(cat <<-"E"\n\t[@]\n\tE\n); printf %s "$x"',
  'x=$(cat <<E\n[${none:-@}]\nE\n); printf %s "$x"',
  "x=$(cat <<E\n$(printf %s '[@]')\nE\n); printf %s \"$x\"",
  "# it's @\nprintf [%s] @ # @",
  'for x in @; do printf [%s] "$x"; done',
  "case @ in @) printf [%s] @;; esac",
  'f() { printf [%s] "$*"; }; f @',
  'eval "printf [%s] @"',
  "eval printf [%s] @",
  "sh -c 'printf %s \"[@]\"'",
  "bash -ec \"printf %s '[@]'\"",
  "sh -c \"eval 'printf [%s] @'\"",
  "trap 'printf [%s] @' EXIT",
];
const onlyBash = [
  "printf %s $'[@\\x5d'",
  "[[ @ == @ ]] && printf [%s] @",
  'x=(@); printf [%s] "${x[0]}"',
  "cat <(printf [%s] @)",
];

describe.each(shells)("in %s", { timeout: 60_000 }, (shell) => {
  test.each(shell === "bash" ? [...everywhere, ...onlyBash] : everywhere)("values arrive intact in %j", (template) => {
    const script = `(${template.replaceAll("@", () => "$0")}\n); (${template.replaceAll("@", () => "${V}")}\n)`;
    const property = fc.property(hostile, hostile, (word, V) => {
      const injection = injectionOf(script, quote(word), { variables: { V } });
      expect(injection.refusal).toBeUndefined();
      expect(run(shell, injection)).toEqual({ stdout: `[${word}][${V}]`, marked: false });
    });
    holds(property, { numRuns: 6, examples: [[pieces.join("'\""), "/a b/$x'\"\\"]] });
  });

  test("$ARGUMENTS is the typed words outside quotes and the typed text inside", () => {
    const property = fc.property(fc.array(fc.oneof(hostile, fc.constant("")), { maxLength: 4 }), (words) => {
      const typed = words.map(quote).join("  ");
      const { stdout, marked } = run(shell, injectionOf('printf [%s] $ARGUMENTS "$ARGUMENTS"', typed));
      expect({ stdout, marked }).toEqual({
        stdout: [...words, typed].map((word) => `[${word}]`).join(""),
        marked: false,
      });
    });
    holds(property, { numRuns: 40 });
  });

  test.each([
    ['x=$ARGUMENTS; echo "$x"', "a touch marker", "a touch marker\n"],
    ["env x=$ARGUMENTS printenv x", "a touch marker", "a touch marker\n"],
    ["echo $$0 \"$$0\" '$$0'", "a", "$a $a $a\n"],
    ['printf [%s] \\${ROOT} "\\${ROOT}" \\\\$0', "a", "[/my plugins/p][\\/my plugins/p][\\a]"],
    ["printf [%s] a$ARGUMENTS#b", "", "[a#b]"],
    ["cat <<'E'\n$HOME `x` \\\nEND_0\n$0\nE\necho z", "a", "$HOME `x` \\\nEND_0\na\nz\n"],
    ["cat <<A; cat <<\\B\n$0\nA\n$x $0\nB", "a", "a\n$x a\n"],
    ["echo $(($0 + 1))", "41", "42\n"],
    ['echo "echo $0" | sh', "7", "7\n"],
  ])("%j with %j", (script, typed, stdout) => {
    expect(run(shell, injectionOf(script, typed))).toEqual({ stdout, marked: false });
  });

  test.each(["[[ -z x || $0 marker ]]", "(($0 marker))", "true &>/dev/null $0 marker"])(
    "%j runs no operand",
    (script) => {
      expect(run(shell, injectionOf(script, "touch")).marked).toBe(false);
    },
  );

  test("whatever a script made of random syntax runs is among its commands, by name or as an expansion", () => {
    const unit = fc.constantFrom(
      ...["touch marker", ";touch marker;", "\ntouch marker\n", "$(touch marker)", "`touch marker`", ": ", ": ", "x="],
      ...[" <<E", " <<'E'", "\nE\n", "$(", "${y:-", "${y#", "$((", "))", "$'", "{ ", "; }", ..." \n;|'\"`\\()}#"],
    );
    const property = fc.property(fc.string({ unit, maxLength: 8 }), (script) => {
      const injection = injectionOf(script);
      fc.pre(
        injection.script?.includes("marker") &&
          !injection.commands.some((command) => /^(?:touch |\S*[$`])/.test(command)),
      );
      expect(run(shell, injection).marked).toBe(false);
    });
    holds(property, { numRuns: 100 });
  });

  test("no script made of random syntax runs typed text", () => {
    const unit = fc.constantFrom(
      ...["$0", "$ARGUMENTS", " $ARGUMENTS ", "echo ", "echo ", "eval ", "sh -c ", "sh", "x=", "$x", "env "],
      ...[" <<E\n", " <<'E'\n", "\nE\n", "$(", "${y:-", "$((", "))", "$'", "{ ", "; }", ..." \n;|'\"`\\()}#$"],
    );
    const typed = fc.constantFrom("touch marker", "'touch marker'", "'a[$(touch marker)]'", "a; touch marker");
    const property = fc.property(fc.string({ unit, maxLength: 9 }), typed, (script, text) => {
      const injection = injectionOf(script, text);
      fc.pre(Object.keys(injection.environment ?? {}).length > 0);
      expect(injection.script).not.toContain("marker");
      expect(run(shell, injection).marked).toBe(false);
    });
    holds(property, { numRuns: 100 });
  });
});

describe("a script that would evaluate typed text is refused", () => {
  test.each([
    "$ARGUMENTS",
    '"$0" marker',
    "/usr/bin/$0 marker",
    "x=1 $ARGUMENTS",
    "echo $($ARGUMENTS)",
    "echo `$ARGUMENTS`",
    "${none:-$0} marker",
    "$none $none $ARGUMENTS",
    '"$@" $ARGUMENTS',
    "$none eval $ARGUMENTS",
    'x=eval; "$x" "$ARGUMENTS"',
    "$none $ARGUMENTS$none",
    'sh -c $none "$ARGUMENTS"',
    'bash $options "$ARGUMENTS"',
    "time $ARGUMENTS",
    "timeout 5 $ARGUMENTS",
    "timeout $ARGUMENTS",
    "env -u x y=1 $ARGUMENTS",
    'env -S "$ARGUMENTS"',
    "eval $ARGUMENTS",
    'eval "echo $x; $ARGUMENTS"',
    'bash -c "$ARGUMENTS"',
    'bash -o pipefail -c "a; $ARGUMENTS"',
    "bash $ARGUMENTS",
    '$SHELL -c "$ARGUMENTS"',
    "sh -c '\"$@\"' _ $ARGUMENTS",
    'x="$ARGUMENTS"; eval "$x"',
    'x="$ARGUMENTS"; $x',
    'x="$ARGUMENTS"; echo `$x`',
    'f() { "$@"; }; f $ARGUMENTS',
    'for i in 1 2; do $x; x="$ARGUMENTS"; done',
    "trap '$x' EXIT; x=$ARGUMENTS",
    'trap "$ARGUMENTS" EXIT',
    "echo $ARGUMENTS | sh",
    "echo $ARGUMENTS | sudo bash -s",
    "echo $ARGUMENTS | xargs env",
    "echo $ARGUMENTS | xargs -I{} sh -c '{}'",
    "sh <<'E'\n$ARGUMENTS\nE",
    "cat <<E | sh\n$ARGUMENTS\nE",
    'bash <<< "$ARGUMENTS"',
    ". <(echo $ARGUMENTS)",
    "echo $ARGUMENTS | . /dev/stdin",
    "echo $ARGUMENTS >f; sh f",
    "echo $ARGUMENTS | tee f; chmod +x f; ./f",
    "find . -exec $ARGUMENTS \\;",
    'find . -exec sh -c "$ARGUMENTS" \\;',
    'docker exec box bash -l -c "$ARGUMENTS"',
    'ssh host "$ARGUMENTS"',
  ])("as a command: %j", (script) => {
    expect(injectionOf(script, "touch marker")).toMatchObject({
      script: "",
      refusal: expect.stringContaining("as a command"),
    });
  });

  test.each([
    "echo $(($0))",
    "echo $[$0]",
    "(( $0 ))",
    "let x=$0",
    "x=$0; echo $((x))",
    "[[ $0 -eq 1 ]]",
    "[[ -v $0 ]]",
    "test -v $0",
    "x=$0; [ $x ]",
    "echo ${x[$0]}",
    "echo ${PATH:$0}",
    "x=$0; echo ${!x}",
    "x[$0]=1",
    "x[1 + $0]=1",
    "x=([$0]=1)",
    "declare -i x; x=$0",
    "f() { local $0=1; }; f",
    "read $0",
    "unset $0",
    "printf -v $0 x",
    "RANDOM=$0",
    "for OPTIND in $0; do :; done",
    "echo >&$0",
  ])("as an expression: %j", (script) => {
    expect(injectionOf(script, "'a[$(touch marker)]'").refusal).toContain("as an expression");
    expect(injectionOf(script, "12").refusal).toBeUndefined();
  });

  test.each([
    "python3 -c \"print('$ARGUMENTS')\"",
    "node --input-type module -e 'log(\"$ARGUMENTS\")'",
    "python3 <<E\nprint('$ARGUMENTS')\nE",
    "awk -F: '/$ARGUMENTS/' f",
    'sed -e 1d -e "s/a/$ARGUMENTS/" f',
    "uv run python -c 'print(\"$ARGUMENTS\")'",
    "x=$ARGUMENTS; perl -e 1 -e \"print '$x'\"",
  ])("in another language: %j", (script) => {
    expect(injectionOf(script, "'); system('x").refusal).toContain("into a program");
    expect(injectionOf(script, "src/été.ts v2").refusal).toBeUndefined();
  });

  test("as an operand of a computed command", () => {
    expect(injectionOf("${none:-}eval echo $0", "a;b").refusal).toContain("only when run");
    expect(injectionOf("${PYTHON:-python3} x.py $ARGUMENTS", "what's (this)?").refusal).toBeUndefined();
  });

  test("a variable's value counts too", () => {
    expect(injectionOf("echo ls ${V} | sh", "", { variables: { V: "/a;b" } }).refusal).toContain('"/a;b"');
  });
});

test.each([
  'eval "$(tool init)"; tool $ARGUMENTS',
  "bash ${ROOT}/a.sh $ARGUMENTS; sh ${ROOT}/b.sh $ARGUMENTS >log",
  "bash $HOME/a.sh $ARGUMENTS",
  ". ${ROOT}/lib.sh; work $ARGUMENTS",
  '"$(git rev-parse --show-toplevel)/x.sh" $ARGUMENTS',
  "python3 -m pytest -c cfg $ARGUMENTS",
  "python3 - \"$ARGUMENTS\" <<'E'\nimport sys\nE",
  "echo $ARGUMENTS | node -e 'read()'",
  "node --version; bash --version; echo $ARGUMENTS",
  "awk -v x=\"$ARGUMENTS\" '{print x}' f",
  "timeout 5 grep $ARGUMENTS | xargs wc -l",
  "command -v $0",
  'ls $ARGUMENTS | while read -r f; do echo "${f%.*} ${f:0:3} $((1 + 2))"; done',
  '[ -n "$ARGUMENTS" ] && [[ "$ARGUMENTS" == a* ]]',
  "tool $ARGUMENTS; [ $? -eq 0 ]",
  'trap \'rm -f "$tmp"\' EXIT; printf %s "$ARGUMENTS"',
])("typed text that stays data is not refused: %j", (script) => {
  expect(injectionOf(script, "what's $(this) [a]; `b`?").refusal).toBeUndefined();
});

test("typed text may name a file in a folder, but not leave it", () => {
  expect(injectionOf("${ROOT}/scripts/$0.sh", "build").refusal).toBeUndefined();
  expect(injectionOf("${ROOT}/scripts/$0.sh", "../../x").refusal).toBeDefined();
});
