/** What a command may touch of the process that runs it. */
export interface Io {
  readonly stdout: (text: string) => void;
  readonly stderr: (text: string) => void;
  readonly env: Readonly<Record<string, string | undefined>>;
}

/** One call of a command, with its arguments already checked against its row of the table. */
export interface Call {
  readonly operands: readonly string[];
  /** By long name: `true` for a switch, a string, or a list for a flag that may be repeated. */
  readonly flags: Readonly<Record<string, undefined | boolean | string | readonly string[]>>;
  readonly io: Io;
}

/** A command prints nothing on stdout itself, so that `--json` gives exactly one value. */
export interface Outcome {
  /** Makes the exit code 1. */
  readonly blocked: boolean;
  /** Printed with `--json`. */
  readonly json: object;
  /** Printed on stdout without `--json`. */
  readonly text: string;
  /** Printed on stderr without `--json`. */
  readonly remarks?: string;
}

/** What the file of a command exports. */
export interface CommandModule {
  readonly execute: (call: Call) => Outcome | Promise<Outcome>;
}

/** A wrong call, or something that the command needs and cannot reach. The exit code is 2. */
export class CallError extends Error {}
