import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { type Kernel, kernelJars } from './jars';

/** Column names are in lower case, and values are Java's `toString()`. */
export type Row = Record<string, string | null>;

export interface Answer {
  rows?: Row[];
  count?: number;
  tables?: Record<string, Row[]>;
  names?: string[];
  /** Each exception of the chain, as `ClassName: message`. */
  error?: string;
}

const start = promisify(execFile);
const SOURCES = ['Kernel.java', 'Inline.java'].map((name) => join(__dirname, name));
const QUICK_START = ['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC'];

/** Gives Kernel.java's commands to one JVM, and returns an answer for each. */
export async function askKernel(kernel: Kernel, commands: string[][]): Promise<Answer[]> {
  const folder = mkdtempSync(join(tmpdir(), 'kernel-'));
  try {
    const classPath = ['-cp', [folder, join(kernelJars(kernel), '*')].join(delimiter)];
    await start('javac', [
      ...QUICK_START.map((flag) => `-J${flag}`),
      '-proc:none',
      ...classPath,
      '-d',
      folder,
      ...SOURCES,
    ]);
    const answers = join(folder, 'answers');
    const flags = [...QUICK_START, '-Xmx1g', '-Dfile.encoding=UTF-8', '-Duser.timezone=UTC', `-Duser.home=${folder}`];
    const java = start('java', [...flags, ...classPath, 'Kernel', answers], { cwd: folder, maxBuffer: Infinity });
    java.child.stdin!.end(commands.map((command) => `${command.map(encodeURIComponent).join('\t')}\n`).join(''));
    await java;
    const lines = readFileSync(answers, 'utf8').split('\n').slice(0, -1);
    return lines.map((line) => JSON.parse(line));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
