import { finding, FindingSeverity, type ProxyFinding } from '../../findings/finding';
import { failureFinding } from './failures';
import { listed } from './names';
import type { Nodes } from './nodes';
import { choose, type Chosen, type Failure } from './predict';
import { type ProbeRow, type Row, rowsOf } from './rows';
import type { Axis } from './table-layout';

/** What one strategy does, taken alone. */
export interface Survey {
  readonly axis: Axis;
  /** A row for each answer that selects a declared name. */
  readonly witnesses: readonly Chosen[];
  /** The names that it can select, if it is proved to select no other. */
  readonly reach?: ReadonlySet<string>;
  readonly findings: readonly ProxyFinding[];
}

/** Keeps the first failure of each kind, and says when more rows would tell nothing new. */
export class FailureLog {
  private readonly byCode = new Map<string, ProxyFinding>();

  constructor(
    private readonly table: string,
    private readonly nodes: Nodes,
    private readonly exact: boolean,
    private readonly assuming = false,
  ) {}

  /** Returns whether to go on. */
  public add(failure: Failure, probe: Omit<ProbeRow, 'weight'>): boolean {
    if (probe.tier === 'rare' && failure.kind !== 'miss') return true;
    // A made-up text need not have the form that the expression expects.
    const madeUp = !this.exact && Object.values(probe.row).some((key) => typeof key === 'string');
    if (failure.kind === 'error' && madeUp) return true;
    // Half of all keys can fail this way, and each would cost a message.
    if (this.byCode.has('negative-hash') && failure.kind === 'miss' && failure.answer.includes('-')) return true;
    if (probe.tier === 'low' && this.byCode.size > 0) return true;

    const found = failureFinding(this.table, this.nodes, failure, probe, this.assuming);
    if (!this.byCode.has(found.code)) this.byCode.set(found.code, found);
    return probe.tier === 'low' || found.code === 'negative-hash';
  }

  /** The worst of them. */
  public get findings(): ProxyFinding[] {
    const all = [...this.byCode.values()];
    const worst = [FindingSeverity.ERROR, FindingSeverity.RISK, FindingSeverity.WARNING]
      .map((severity) => all.filter((found) => found.severity === severity))
      .find((some) => some.length > 0);
    return worst ?? [];
  }
}

/** The declared names that have the fixed start and end of an expression, each with the text between. */
export function framedNames(axis: Axis, nodes: Nodes): [name: string, middle: string][] {
  const [start, end] = axis.router?.frame ?? ['', ''];
  const { names } = axis.name === 'table' ? nodes.tables : nodes.sources;
  return [...names.keys()]
    .filter((name) => name.length >= start.length + end.length && name.startsWith(start) && name.endsWith(end))
    .map((name) => [name, name.slice(start.length, name.length - end.length)]);
}

export function rowWith(columns: readonly string[], text: string): Row {
  return Object.fromEntries(columns.map((column) => [column, text]));
}

/** Where a column's text goes into the name, the column is taken to hold the texts that the names have. */
function surveyByFrame(axis: Axis, nodes: Nodes): Survey {
  const framed = framedNames(axis, nodes);
  const witnesses = framed
    .map(([, middle]) => choose(axis, nodes, rowWith(axis.columns, middle)))
    .filter((choice) => choice.kind === 'names');
  if (framed.length > 0) return { axis, witnesses, reach: new Set(framed.map(([name]) => name)), findings: [] };
  const { names } = axis.name === 'table' ? nodes.tables : nodes.sources;
  const message =
    `Every row goes to a name of the form ${axis.router!.frame!.join('...')}, and actualDataNodes has none ` +
    `(${listed(names.keys())}), so every insert would fail. Use the nodes' names in the expression.`;
  return { axis, witnesses, findings: [finding('undeclared-node', axis.path, message)] };
}

export function survey(table: string, axis: Axis, nodes: Nodes): Survey {
  const { router } = axis;
  if (!router) return { axis, witnesses: [], findings: [] };
  if (!router.uses || (router.assuming && framedNames(axis, nodes).length === 0)) return surveyByFrame(axis, nodes);

  const { rows, exact } = rowsOf(router.uses, nodes.list.length);
  const log = new FailureLog(table, nodes, exact);
  const witnesses = new Map<string, Chosen>();
  for (const probe of rows) {
    const choice = choose(axis, nodes, probe.row);
    if (choice.kind === 'names') {
      if (!witnesses.has(choice.answer)) witnesses.set(choice.answer, choice);
    } else if (!(router.endless && witnesses.size > 0) && !log.add(choice, probe)) {
      break;
    }
  }
  const { findings } = log;
  const proved = exact && findings.every(({ code }) => code === 'rare-key-fails');
  const reach = new Set<string>();
  for (const { names } of witnesses.values()) for (const name of names) reach.add(name);
  if (!exact && findings.length === 0) {
    const reason = 'its form allows no proof, and only samples were tried';
    log.add({ kind: 'undecided', reason, axis }, { row: {}, tier: 'usual' });
  }
  return { axis, witnesses: [...witnesses.values()], reach: proved ? reach : undefined, findings: log.findings };
}
