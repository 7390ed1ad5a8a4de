import { lacksRules } from '../audit/chain-only.js';
import { describeMissing } from '../audit/members.js';
import type { CommandHandler } from '../commands/handler.js';
import type { Recorded } from '../domain/history.js';
import { hasCode, ScorebookError } from '../errors/scorebook-error.js';
import type { StreamType } from '../games/stream-types.js';
import { begins, isUnreadable } from '../history/line.js';
import { lineAt } from '../history/one-line.js';
import { isIdOf } from '../history/streams.js';
import { parseObject } from '../io/json.js';
import { yielding } from '../runtime/yielding.js';
import type { EventStore } from '../store/event-store.js';
import { hiddenGame } from './hiding/hidden-games.js';
import type { Part, Subject } from './scopes.js';
import type { SeriesChain } from './series/chain.js';

/** Throws unless the caller may read this member. Whoever makes a game can name any other as its member. */
export type Reach = (member: string) => void;

export function outOfReach(hidden: { has(game: string): boolean }): Reach {
  return member => {
    if (hidden.has(member)) throw hiddenGame(member);
  };
}

/** A member's whole series, stored or not. What is no game's id, such as a league's, has none. */
export async function seriesWithin(reach: Reach, chain: SeriesChain, member: string): Promise<string[]> {
  if (!isIdOf('game', member)) return [];
  reach(member);
  const games = await chain.around(member).catch((error: unknown) => {
    // There is no telling where that series began, and the audit reports the damage.
    if (hasCode(error, 'history.damaged')) return [member];
    throw error;
  });
  for (const game of games) reach(game);
  return games;
}

/** Finds the games that a program's own games are made of. */
export class Members {
  constructor(
    private readonly types: readonly StreamType[],
    private readonly store: EventStore,
    private readonly handler: CommandHandler,
    private readonly chain: SeriesChain,
  ) {}

  /**
   * The subject with its members, their series, and their members in turn. Each comes once, however often it is named.
   * A game with members is cut where it was read, so that the scope holds all that it had named by then.
   */
  async addTo(subject: Subject, reach: Reach): Promise<Subject> {
    const parts = new Map<string, Part>(subject.parts.map(part => [part.game, part]));
    const gaps: ScorebookError[] = [];
    // A map's iterator also gives the entries that are added on the way.
    for (const game of parts.keys()) {
      let members: string[] = [];
      try {
        if (await this.#mayHaveMembers(game)) {
          const aggregate = await this.handler.loadChecked(game);
          members = aggregate.rulebook.members?.(aggregate.state) ?? [];
          parts.set(game, { ...parts.get(game), game, revision: aggregate.revision, aggregate });
        }
      } catch (error) {
        if (!isUnreadable(error) && !hasCode(error, 'game.rules-failed')) throw error;
        const { code, message } = error as ScorebookError;
        gaps.push(new ScorebookError(code, `If game ${game} has members, they are not known. ${message}`));
      }
      for await (const member of yielding(members)) {
        const series = await seriesWithin(reach, this.chain, member);
        if (series.length === 0 || (await lineAt(this.store, member, 0)) === undefined)
          gaps.push(new ScorebookError('game.unknown', describeMissing(member, game)));
        else for (const each of series) if (!parts.has(each)) parts.set(each, { game: each, isMember: true });
      }
    }
    return { ...subject, parts: [...parts.values()] as [Part, ...Part[]], gaps };
  }

  /** Only its first line is read. A game whose definition is not here may have them too. */
  async #mayHaveMembers(game: string): Promise<boolean> {
    const line = (await lineAt(this.store, game, 0)) ?? '';
    const first = parseObject(line) as Recorded | undefined;
    if (lacksRules(this.types, [line])) return true;
    return first !== undefined && this.types.some(type => type.members && begins(first, type));
  }
}
