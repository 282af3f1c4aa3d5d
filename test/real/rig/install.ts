import { spawnSync } from 'node:child_process';
import { accessSync, constants, existsSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { CACHE } from './cache';

interface Source {
  /** The Debian package. */
  apt?: string;
  /** The conda-forge package. */
  conda?: string;
}

const SOURCES: Record<string, Source> = {
  bwrap: { apt: 'bubblewrap', conda: 'bubblewrap' },
  curl: { apt: 'curl' },
  etcd: { conda: 'etcd', apt: 'etcd-server' },
  initdb: { apt: 'postgresql', conda: 'postgresql' },
  ip: { apt: 'iproute2' },
  java: { apt: 'default-jdk-headless', conda: 'openjdk=17' },
  jar: { apt: 'default-jdk-headless', conda: 'openjdk=17' },
  javac: { apt: 'default-jdk-headless', conda: 'openjdk=17' },
  'mariadb-install-db': { apt: 'mariadb-server' },
  mariadbd: { apt: 'mariadb-server' },
  mvn: { apt: 'maven', conda: 'maven' },
  nsenter: { apt: 'util-linux', conda: 'util-linux' },
  openssl: { apt: 'openssl', conda: 'openssl' },
  postgres: { apt: 'postgresql', conda: 'postgresql' },
  prometheus: { apt: 'prometheus' },
  promtool: { apt: 'prometheus' },
  shellcheck: { apt: 'shellcheck', conda: 'shellcheck' },
  unshare: { apt: 'util-linux', conda: 'util-linux' },
  'zkServer.sh': { apt: 'zookeeper' },
};

/** Where Debian puts programs that are not on a user's PATH. */
const OFF_PATH = [
  '/usr/sbin',
  '/usr/share/zookeeper/bin',
  ...[18, 17, 16, 15, 14].map((major) => `/usr/lib/postgresql/${major}/bin`),
];

function isProgram(path: string) {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The path of a program that is already on this machine. */
export function findProgram(name: string) {
  const folders = [...(process.env.PATH ?? '').split(delimiter).filter(Boolean), ...OFF_PATH];
  return folders.map((folder) => join(folder, name)).find(isProgram);
}

function install(command: string, args: string[], env: Record<string, string> = {}) {
  const result = spawnSync(command, args, { encoding: 'utf8', env: { ...process.env, ...env }, maxBuffer: 2 ** 26 });
  if (result.status === 0) return;
  throw new Error(
    `"${command} ${args.join(' ')}" failed:\n${result.error ?? (result.stdout + result.stderr).slice(-3000)}`,
  );
}

function aptInstall(name: string) {
  const options = ['-qq', '-o', 'DPkg::Lock::Timeout=300'];
  install('apt-get', [...options, 'update']);
  install('apt-get', [...options, 'install', '-y', '--no-install-recommends', name], {
    DEBIAN_FRONTEND: 'noninteractive',
  });
}

/** The `bin` folder of a conda-forge environment with `packages`, such as `kubernetes-server=1.29`, made on first use. */
export function condaBin(...packages: string[]) {
  const prefix = join(CACHE, `conda-${packages.join('-').replace(/[^\w.-]/g, '-')}`);
  // An environment holds its own path, so it cannot be built aside and renamed.
  const whole = join(prefix, '.whole');
  if (!existsSync(whole)) {
    const micromamba = findProgram('micromamba');
    if (!micromamba) throw new Error(`The real tests need micromamba, to install ${packages.join(' and ')}.`);
    rmSync(prefix, { recursive: true, force: true });
    install(micromamba, ['create', '-q', '-y', '-p', prefix, '-c', 'conda-forge', ...packages]);
    writeFileSync(whole, '');
  }
  return join(prefix, 'bin');
}

/** The path of a program: from the PATH where it is there, and otherwise installed from the first source that can be used. */
export function program(name: string, source: Source = SOURCES[name] ?? {}) {
  const present = findProgram(name);
  if (present) return present;

  for (const [manager, packageName] of Object.entries(source)) {
    if (manager === 'conda' && findProgram('micromamba')) return join(condaBin(packageName), name);
    if (manager === 'apt' && process.getuid?.() === 0 && findProgram('apt-get')) {
      aptInstall(packageName);
      const installed = findProgram(name);
      if (installed) return installed;
    }
  }
  const ways = [
    source.apt && `Debian's package "${source.apt}"`,
    source.conda && `conda-forge's package "${source.conda}"`,
  ].filter(Boolean);
  throw new Error(`The real tests need "${name}" on the PATH.${ways.length ? ` Install ${ways.join(' or ')}.` : ''}`);
}
