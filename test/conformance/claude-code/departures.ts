// What OpenCode gives in place of the recorded result, for each aspect of a case that differs on purpose.
// Everything that is not named here must match the recording.

const described = (description: string, ...names: string[]) =>
  Object.fromEntries(names.map((name) => [`p:${name}`, description]));
const listed = (...names: string[]) => names.map((name) => `p:${name}: d`);
const looseLines = 'Use when: x user: "hi" <example> loose text </example>';

export const departures = {
  "shell-args-are-shell-code": { promptText: "got a; echo second" },
  "shell-not-allowed": { promptText: "a (Bash completed with no output) b" },
  "vars-user-config": { promptText: null },
  "skill-alias-invoke": { modelListing: listed("dir"), menu: described("d", "dir", "fancy") },
  "skill-command-clash": { modelListing: ["p:x: skill"] },
  "crlf-bom": {
    promptText: "Base directory for this skill: <ROOT>/skills/s\n\nL1\nL2\n",
    modelListing: ["p:s: crlf one"],
    menu: described("crlf one", "s", "named"),
  },
  "commands-object": { modelListing: [] },
  "names-skill": {
    modelListing: [...listed("E_f-g", "a", "b", "c", "d"), "p:n: 34"],
    menu: {
      ...described("d", "E_f-g", "a", "other", "b", "c", "pre", "d", "q:foreign"),
      ...described("34", "n", "12"),
    },
  },
  "commands-nested": {
    modelListing: [],
    menu: {
      "p:README": "Readme",
      ...described("d", "UP.MD", "a", "renamed", "git:sub:b", "sk", "two words", "two-words"),
    },
  },
  "description-missing": {
    menu: {
      "p:c": "First line",
      "p:empty": "Plugin skill",
      "p:long": `${"word ".repeat(19)}wo...`,
      "p:none": "Heading here",
      "p:when": "main",
    },
  },
  "yaml-lenient": {
    modelListing: [
      "p:colon: Use when: things break",
      "p:dup: two",
      "p:fold: one two",
      "p:hash: fix",
      "p:hint: hint",
      'p:quote: "quoted" then more',
      "p:star: *bold* start",
      "p:tab: tabbed",
      "p:tick: `code` first",
    ],
    menu: {
      ...described("Use when: things break", "colon", "colon2"),
      "p:dup": "two",
      "p:fold": "one two",
      "p:hash": "fix",
      "p:hint": "hint [a] [b]",
      "p:list": "Body.",
      "p:quote": '"quoted" then more',
      "p:star": "*bold* start",
      "p:tab": "tabbed",
      "p:tick": "`code` first",
    },
  },
  "yaml-broken": {
    agents: ["p:bad2"],
    agentListing: ["p:bad2: Use when: x &lt;example> loose &lt;/example>"],
    modelListing: [
      "p:cont: Use when: x continued here",
      "p:crlf: Use when: x",
      "p:dash: before --- after",
      "p:lead: after blank",
    ],
    menu: {
      ...described("Use when: x continued here", "cont", "cont2"),
      ...described("Use when: x", "crlf", "crlf2"),
      ...described(looseLines, "multi", "multi2"),
      "p:dash": "before --- after",
      "p:lead": "after blank",
      "p:open": "---",
    },
  },
  visibility: { modelListing: listed("auto", "paths") },
  "declared-add-or-replace": { modelListing: listed("a", "b", "one") },
  "declared-agents-directory": {
    skills: ["p:a"],
    agents: ["p:g"],
    agentListing: ["p:g: about g"],
    modelListing: listed("a"),
    menu: described("d", "a"),
  },
  "root-skill": { menu: described("d", "solo") },
  "no-manifest": { modelListing: listed("a") },
};
