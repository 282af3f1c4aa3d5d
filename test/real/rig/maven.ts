import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cached } from './cache';

function fields(coordinates: string) {
  const names = ['groupId', 'artifactId', 'version'];
  return coordinates
    .split(':')
    .map((value, index) => `<${names[index]}>${value}</${names[index]}>`)
    .join('');
}

/** A folder with the jars of `artifacts` (group:artifact:version) and all that they need, less `excluded` (group:artifact). */
export function mavenJars(artifacts: string[], excluded: string[] = []) {
  const exclusions = excluded.map((each) => `<exclusion>${fields(each)}</exclusion>`).join('');
  const dependencies = artifacts.map(
    (each) => `<dependency>${fields(each)}<exclusions>${exclusions}</exclusions></dependency>`,
  );
  const pom = `<project><modelVersion>4.0.0</modelVersion>${fields('test:jars:1')}
    <dependencies>${dependencies.join('')}</dependencies></project>`;
  const name = [...artifacts[0].split(':').slice(1), createHash('sha256').update(pom).digest('hex').slice(0, 8)];

  const folder = cached(name.join('-'), (partial) => {
    writeFileSync(join(partial, 'pom.xml'), pom);
    const goal = 'org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy-dependencies';
    const args = ['-B', '-q', goal, '-DincludeScope=runtime', '-DoutputDirectory=lib'];
    const { status, stdout, error } = spawnSync('mvn', args, { cwd: partial, encoding: 'utf8' });
    if (error) throw new Error(`The real tests need Maven, and "mvn" did not start: ${error.message}`);
    if (status !== 0) throw new Error(`Maven could not fetch ${artifacts.join(', ')}:\n${stdout}`);
  });
  return join(folder, 'lib');
}
