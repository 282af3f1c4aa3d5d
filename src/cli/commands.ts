import type { CommandModule } from './command';

export interface Flag {
  readonly help: string;
  /** What the help calls its value. A flag with none is a switch. */
  readonly value?: string;
  readonly short?: string;
  readonly multiple?: true;
}

export interface Command {
  readonly summary: string;
  /** The names of the operands. A last one that ends in `...` stands for one or more. */
  readonly operands: readonly string[];
  /** Besides `COMMON_FLAGS`. */
  readonly flags: Readonly<Record<string, Flag>>;
  /** Loads the command only when it is called, so that none pays for another's imports. */
  readonly load: () => Promise<CommandModule>;
}

export const COMMON_FLAGS: Command['flags'] = {
  json: { help: 'Print one JSON value on stdout.' },
  help: { short: 'h', help: 'Print this help.' },
};

export const COMMANDS: Readonly<Record<string, Command>> = {};
