import { finding } from '../../findings/finding';
import type { DatabaseModel } from '../../model/database';
import { MARKER_START } from '../../model/secret';
import { speaks } from '../../releases/dialect';
import { parseRawRule } from '../../releases/raw-rule';
import type { Release } from '../../releases/release';
import { listed } from './names';
import type { Findings } from './scope';

/** The tags that the typed props give, each with the prop that does. */
function typedTags(database: DatabaseModel, release: Release): Map<string, string> {
  const { tables, defaultDataSource } = database.singleTables;
  const rules: [tag: string, prop: string, used: boolean][] = [
    [
      speaks(release, 'broadcastRule') ? 'BROADCAST' : 'SHARDING',
      'broadcastTables',
      database.broadcastTables.length > 0,
    ],
    ['SHARDING', 'sharding', database.sharding !== undefined],
    ['READWRITE_SPLITTING', 'readwriteSplitting', database.readwriteGroups.length > 0],
    ['ENCRYPT', 'encrypt', database.encryptTables.length > 0],
    ['MASK', 'mask', database.maskTables.length > 0],
    ['SHADOW', 'shadow', database.shadow !== undefined],
    ['SINGLE', 'singleTables', tables !== 'all' && tables.length > 0],
    ['SINGLE', 'defaultDataSource', defaultDataSource !== undefined],
  ];
  return new Map(rules.filter(([, , used]) => used).map(([tag, prop]) => [tag, prop]));
}

export function* checkRawRules(database: DatabaseModel, release: Release, path: string): Findings {
  const taken = typedTags(database, release);
  for (const [index, [source, place]] of listed(database.rawRules, path).entries()) {
    const rule = parseRawRule(source);
    if ('problem' in rule) {
      yield finding(
        'invalid-raw-rule',
        place,
        `${rule.problem} Give one rule, with a tag such as !DB_DISCOVERY on its first line and its keys below.`,
      );
    } else if (rule.text.includes(MARKER_START) && !source.includes(MARKER_START)) {
      yield finding(
        'reserved-text',
        place,
        `Its escapes spell "${MARKER_START}", which marks a secret in the proxy's files. Use other text.`,
      );
    } else if (taken.has(rule.tag)) {
      yield finding(
        'duplicate-use',
        place,
        `!${rule.tag} is already written for ${taken.get(rule.tag)}, and a database takes each rule once. Keep one.`,
      );
    } else {
      taken.set(rule.tag, `rawRules[${index}]`);
      const message = `!${rule.tag} is passed on unchecked, and is not translated when the version changes. Try it on release ${release}.`;
      yield finding('raw-rule', place, message);
    }
  }
}
