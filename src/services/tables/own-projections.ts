import { ScorebookError } from '../../errors/scorebook-error.js';
import type { Plan, ProjectionDefinition, ProjectionEntry } from '../../projections/engine/definition.js';
import type { Engine } from '../../projections/engine/engine.js';
import { Table, type Paging } from '../../projections/engine/table.js';
import type { Where } from '../../projections/engine/where.js';
import { noteAllGames, type Reads, type Traceable } from '../../runtime/reads.js';

export interface ProjectionQuery extends Paging {
  readonly where?: Where | undefined;
  readonly asOf?: string | undefined;
}

/** The questions that a program's own projections answer. */
export class OwnProjections implements Traceable<OwnProjections> {
  constructor(
    private readonly engine: Engine,
    private readonly plans: readonly Plan[],
    private readonly reads?: Reads,
  ) {}

  traced(reads: Reads): OwnProjections {
    return new OwnProjections(this.engine, this.plans, reads);
  }

  async page(name: string, { where = {}, asOf, ...paging }: ProjectionQuery): Promise<ProjectionEntry[]> {
    const { engine, reads } = this;
    const plan = this.#planNamed(name);
    const projection = plan.projections[0] as ProjectionDefinition;
    requireLabels(where, projection);
    const all = await engine.read(plan, asOf, async cut => {
      if (reads) noteAllGames(reads, await cut.file.latestOfOtherKinds());
      return engine.totals.of(new Table(projection, cut), where);
    });
    return pageOf(all, paging);
  }

  #planNamed(name: string): Plan {
    const plan = this.plans.find(each => each.name === name);
    if (plan) return plan;
    const advice =
      this.plans.length > 0
        ? `The projections are ${this.plans.map(each => each.name).join(', ')}.`
        : 'None is defined here. Give them with --plugin or `projections`.';
    const message = `There is no projection ${JSON.stringify(name.slice(0, 80))}. ${advice}`;
    throw new ScorebookError('projection.unknown', message);
  }
}

function requireLabels(where: Where, { name, labels = [] }: ProjectionDefinition): void {
  const known = ['key', 'game', ...labels];
  const unknown = Object.keys(where).find(label => !known.includes(label));
  if (unknown === undefined) return;
  const message = `The rows of "${name}" have no label ${JSON.stringify(unknown)}. "where" takes ${known.join(', ')}.`;
  throw new ScorebookError('query.invalid', message);
}

function pageOf(all: readonly ProjectionEntry[], { descending, after, limit }: Paging): ProjectionEntry[] {
  const ordered = descending ? all.toReversed() : all;
  const first = after === undefined ? 0 : ordered.findIndex(({ key }) => (descending ? key < after : key > after));
  return first < 0 ? [] : ordered.slice(first, limit && first + limit);
}
