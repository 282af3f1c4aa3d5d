import type { Release } from '../../releases/release';
import { routes } from '../../releases/routing';
import { NameSet } from './names';
import type { RouterInput } from './router';

export interface DataNode {
  readonly source: string;
  readonly table: string;
}

export const nodeName = ({ source, table }: DataNode): string => `${source}.${table}`;

/** A node as the proxy reads it. Of three parts, the first two name the data source. */
export function parseNode(name: string): DataNode | undefined {
  const [first, last] = [name.indexOf('.'), name.lastIndexOf('.')];
  const valid = first > 0 && last < name.length - 1 && (first === last || name.indexOf('.', first + 1) === last);
  return valid ? { source: name.slice(0, last), table: name.slice(last + 1) } : undefined;
}

/** A table's nodes, indexed so that no question about one costs a pass over all. */
export class Nodes {
  /** Each data source's tables, with their positions in `list`. */
  public readonly bySource = new Map<string, Map<string, number>>();
  /** Each table's data sources. */
  public readonly byTable = new Map<string, string[]>();
  public readonly sources = new NameSet(this.bySource);
  public readonly tables = new NameSet(this.byTable);
  /** The first node that is declared a second time. */
  public readonly repeated?: DataNode;

  constructor(public readonly list: readonly DataNode[]) {
    for (const [position, node] of list.entries()) {
      const { source, table } = node;
      let tables = this.bySource.get(source);
      if (!tables) this.bySource.set(source, (tables = new Map()));
      if (tables.has(table)) {
        this.repeated ??= node;
        continue;
      }
      tables.set(table, position);
      if (!this.byTable.get(table)?.push(source)) this.byTable.set(table, [source]);
    }
  }

  public positionOf(source: string, table: string): number | undefined {
    return this.bySource.get(source)?.get(table);
  }
}

function withoutNumber(name: string, release: Release): string {
  const compound = routes(release, 'compoundSuffixes');
  const isDigit = (index: number): boolean => name[index] >= '0' && name[index] <= '9';
  let end = name.length;
  while (isDigit(end - 1)) {
    end--;
    if (compound && (name[end - 1] === '_' || name[end - 1] === '-') && isDigit(end - 2)) end--;
  }
  return name.slice(0, end);
}

/** How the proxy splits names into a prefix and a number. It goes by the first name. */
export function namingOf({ names }: NameSet, release: Release, logical = ''): RouterInput['naming'] {
  const [first] = names.keys();
  const kept = routes(release, 'prefixKeepsLogicalName') && first.startsWith(logical) ? logical : '';
  const prefix = kept + withoutNumber(first.slice(kept.length), release);
  let shortest = Infinity;
  for (const name of names.keys()) shortest = Math.min(shortest, name.length);
  return { prefix, width: shortest - prefix.length };
}
