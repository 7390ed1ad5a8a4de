import type { Subject } from 'rxjs';
import type { AggregateState } from '../../commands/aggregate.js';
import type { Lazy } from '../../concurrency/lazy.js';
import type { Game } from '../../games/game.js';
import type { Page } from '../../history/line.js';
import type { Plan } from '../../projections/engine/definition.js';
import type { Engine, EngineOptions } from '../../projections/engine/engine.js';
import type { Contribution } from '../../projections/engine/file.js';
import type { RebuildProgress } from '../../projections/engine/follower.js';
import type { Snapshot } from '../../projections/project.js';
import type { Projection } from '../../projections/projection.js';
import { job, type ServiceSymbol } from '../../runtime/job.js';
import type { Cores } from '../../runtime/threads/cores.js';
import { yielding } from '../../runtime/yielding.js';
import { Games } from '../symbols.js';
import type { ReadModels } from './built-in/read-models.js';
import type { OwnProjections } from './own-projections.js';

/** What keeps the projections. It is opened when one is first asked for. */
export const LazyEngine: ServiceSymbol<Lazy<Engine>> = Symbol('projection engine');

/** The list of games and the standings. */
export const LazyReadModels: ServiceSymbol<Lazy<ReadModels>> = Symbol('read models');

/** What answers for the program's own projections. */
export const LazyOwnProjections: ServiceSymbol<Lazy<OwnProjections>> = Symbol('own projections');

/** The plans of Scorebook's own projections. */
export const LazyBuiltInPlans: ServiceSymbol<Lazy<readonly Plan[]>> = Symbol('built-in plans');

/** The program's own projections, each in a plan of its own. */
export const OwnPlans: ServiceSymbol<readonly Plan[]> = Symbol('own plans');

/** The progress of each projection that is being built, in whichever thread. */
export const Rebuilds: ServiceSymbol<Subject<RebuildProgress>> = Symbol('rebuilds');

type Histories = readonly (readonly [game: string, lines: Page])[];

/** The part of building a projection that is spread over the machine's cores. */
export const foldBatch = job({
  needs: { games: Games, builtIn: LazyBuiltInPlans, own: OwnPlans },
  async run({ names, histories }: { readonly names: readonly string[]; readonly histories: Histories }, needs) {
    const all = [...(await needs.builtIn.get()), ...needs.own];
    const plans = names.flatMap(name => all.filter(plan => plan.name === name));
    return foldAll(histories, needs.games, plans);
  },
});

async function foldAll(
  histories: Histories,
  types: readonly Projection[],
  plans: readonly Plan[],
): Promise<Contribution[][]> {
  const { GameFold } = await import('../../projections/engine/game-fold.js');
  const folded: Contribution[][] = [];
  for await (const [game, lines] of yielding(histories)) {
    const fold = new GameFold(game, types, plans);
    fold.add(lines);
    folded.push(fold.contributions());
  }
  return folded;
}

/** The write side's state of a game, as the read side holds it. */
export function snapshotOf(aggregate: AggregateState | undefined): Snapshot | undefined {
  if (!aggregate) return undefined;
  const { rulebook, state, game, revision, hash, createdAt, at } = aggregate;
  return { projection: rulebook as Game, state, game, revision, hash, createdAt, at: new Date(at).toISOString() };
}

interface Opening extends Omit<EngineOptions, 'foldOpened'> {
  readonly cores: Cores;
  /** The plans that no other thread can load, because the program gave them as objects. */
  readonly inPlace: readonly Plan[];
}

export async function openEngine({ cores, inPlace, ...options }: Opening): Promise<Engine> {
  const { Engine } = await import('../../projections/engine/engine.js');
  return new Engine({
    ...options,
    async *foldOpened(plans, batches) {
      if (plans.some(plan => inPlace.includes(plan))) {
        for await (const batch of batches) yield [batch, await foldAll([...batch.opened], options.types(), plans)];
      } else {
        const names = plans.map(({ name }) => name);
        yield* cores.map(foldBatch, batches, ({ opened }) => ({ names, histories: [...opened] }));
      }
    },
  });
}
