// The flags of `pinchline fight`. A config file has the same names.
const ONE = { type: "string" } as const;
const MANY = { type: "string", multiple: true } as const;
const SWITCH = { type: "boolean" } as const;

/** Each is given once for all models, or once for each. */
export const MODEL_FLAGS = {
  model: MANY,
  endpoint: MANY,
  "api-key-env": MANY,
  prompt: MANY,
  params: MANY,
};

export const ENTRANT_FLAGS = {
  ...MODEL_FLAGS,
  name: MANY,
  agent: MANY,
  opponent: MANY,
  tools: SWITCH,
  "signature-move": MANY,
};

export const RUN_FLAGS = {
  mode: ONE,
  pace: ONE,
  matches: ONE,
  jobs: ONE,
  seed: ONE,
  "stop-early": SWITCH,
  pass: ONE,
  "token-budget": ONE,
  timeout: ONE,
  patience: ONE,
  out: ONE,
  json: SWITCH,
  invite: ONE,
  server: ONE,
  "registration-code": ONE,
  port: ONE,
  "persist-to": ONE,
  keys: ONE,
};

export const PATH_FLAGS = ["prompt", "out", "persist-to", "keys"];

type Value<Flag> = Flag extends typeof SWITCH ? boolean : string;

export type RunSettings = { [Name in keyof typeof RUN_FLAGS]?: Value<(typeof RUN_FLAGS)[Name]> };

/** One entrant, as the user wrote it. */
export type EntrantSettings = {
  [Name in Exclude<keyof typeof ENTRANT_FLAGS, "signature-move">]?: Value<
    (typeof ENTRANT_FLAGS)[Name]
  >;
} & {
  "signature-move"?: string[];
  /** Where its agent's command is run. */
  folder?: string;
};
