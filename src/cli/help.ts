import { type Command, COMMANDS, COMMON_FLAGS } from './commands';

export const PROGRAM = 'cdk8s-shardingsphere';

const EXIT_CODES = 'Exit 0: fine. Exit 1: findings that block. Exit 2: wrong call or unreadable input.';

function columns(rows: readonly (readonly [string, string])[]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`).join('\n');
}

export function usage(name: string, { operands }: Command): string {
  return [name, ...operands].join(' ');
}

export function programHelp(): string {
  return [
    `Usage: ${PROGRAM} <command> [flags]`,
    columns(Object.entries(COMMANDS).map(([name, command]) => [usage(name, command), command.summary])),
    `"${PROGRAM} <command> --help" lists the flags of a command, and "--version" prints the version.`,
    EXIT_CODES,
  ].join('\n\n');
}

export function commandHelp(name: string, command: Command): string {
  const flags = Object.entries({ ...command.flags, ...COMMON_FLAGS }).map(
    ([long, { short, value, help }]) =>
      [`${short ? `-${short}, ` : ''}--${long}${value ? ` ${value}` : ''}`, help] as const,
  );
  return [`Usage: ${PROGRAM} ${usage(name, command)} [flags]`, command.summary, columns(flags), EXIT_CODES].join(
    '\n\n',
  );
}
