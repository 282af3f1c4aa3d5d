import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { suggest } from '../findings/nearest';
import { UnreadableInput } from '../findings/unreadable';
import { parseCall } from './arguments';
import { CallError, type Io, type Outcome } from './command';
import { COMMANDS } from './commands';
import { commandHelp, PROGRAM, programHelp } from './help';

const EXIT = { fine: 0, blocked: 1, failed: 2 };

function packageVersion(): string {
  let folder = __dirname;
  while (!existsSync(join(folder, 'package.json')) && dirname(folder) !== folder) folder = dirname(folder);
  return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')).version;
}

function answer(key: string, text: string): Outcome {
  return { blocked: false, json: { [key]: text }, text };
}

async function dispatch(argv: readonly string[], io: Io): Promise<Outcome> {
  const name = argv.find((argument) => argument !== '--json');
  if (name === undefined) throw new CallError(`No command was given.\n\n${programHelp()}`);
  if (['--help', '-h', 'help'].includes(name)) return answer('help', programHelp());
  if (['--version', '-v'].includes(name)) return answer('version', packageVersion());
  if (!Object.hasOwn(COMMANDS, name))
    throw new CallError(`"${name}" is not a command. ${suggest(name, Object.keys(COMMANDS))}`);

  const command = COMMANDS[name];
  const call = parseCall(name, command, argv.slice(argv.indexOf(name) + 1));
  if (call.flags.help) return answer('help', commandHelp(name, command));
  return (await command.load()).execute({ ...call, io });
}

function describeFailure(error: unknown): { code: string; path?: string; message: string } {
  if (error instanceof CallError) return { code: 'wrong-call', message: error.message };
  if (error instanceof UnreadableInput) return { code: 'unreadable-input', path: error.path, message: error.reason };
  return { code: 'internal-error', message: `This is a fault of ${PROGRAM}; please report it. ${String(error)}` };
}

const line = (text: string): string => (text.endsWith('\n') ? text : `${text}\n`);

/** Runs the command line and returns its exit code. It never throws. */
export async function run(argv: readonly string[], io: Io): Promise<number> {
  const end = argv.indexOf('--');
  const asJson = (end < 0 ? argv : argv.slice(0, end)).includes('--json');
  try {
    const { blocked, json, text, remarks } = await dispatch(argv, io);
    if (asJson) {
      io.stdout(line(JSON.stringify(json, undefined, 2)));
    } else {
      if (text) io.stdout(line(text));
      if (remarks) io.stderr(line(remarks));
    }
    return blocked ? EXIT.blocked : EXIT.fine;
  } catch (thrown) {
    const error = describeFailure(thrown);
    if (asJson) io.stdout(line(JSON.stringify({ error }, undefined, 2)));
    else io.stderr(line(`${error.path ?? PROGRAM}: ${error.message}`));
    return EXIT.failed;
  }
}
