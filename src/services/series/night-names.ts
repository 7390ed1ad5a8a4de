import type { Accepted } from '../../commands/handler.js';
import { parseCommand } from '../../commands/parse.js';
import type { AmendGame } from '../../domain/bowling/commands.js';
import type { BowlingState } from '../../domain/bowling/state.js';
import type { Author } from '../../domain/history.js';
import { weekWith } from '../../domain/league/state.js';
import { hasCode } from '../../errors/scorebook-error.js';
import { has, namesForOthers } from '../../projections/series/mended-name.js';
import type { CommandService } from '../games/command-service.js';
import type { HiddenGames } from '../hiding/hidden-games.js';
import type { LeagueReader } from '../leagues/reader.js';
import type { SeriesChain } from './chain.js';

/** Carries a bowler's mended name into the other games of the night, each as an amendment of its own. */
export class NightNames {
  constructor(
    private readonly chain: SeriesChain,
    private readonly commands: CommandService,
    private readonly leagues: LeagueReader,
    private readonly hidden: HiddenGames,
  ) {}

  /** Waits for a command that is on its way, and follows it up if it mends a name. */
  after(sending: Promise<Accepted>, game: string, command: unknown, author: Author): Promise<Accepted> {
    // It is not parsed yet, and may be anything.
    if ((command as Partial<AmendGame> | null | undefined)?.type !== 'AmendGame') return sending;
    // The caller is free to reuse its object meanwhile.
    return this.#follow(sending, game, { ...(command as object) }, author);
  }

  async #follow(sending: Promise<Accepted>, game: string, sent: object, author: Author): Promise<Accepted> {
    const accepted = await sending.catch(async (error: unknown) => {
      // This game may have the new name already, from a try that was cut off before the others had it.
      if (hasCode(error, 'bowling.unknown-bowler')) await this.#spread(game, sent, author);
      throw error;
    });
    await this.#spread(game, sent, author);
    return accepted;
  }

  async #spread(game: string, sent: unknown, author: Author): Promise<void> {
    const { rulebook, state } = await this.commands.load(game);
    if (rulebook.kind !== 'bowling') return;
    const { bowler, name, by, reason, thisGameOnly } = parseCommand(rulebook, sent) as AmendGame;
    if (bowler === undefined || name === undefined || thisGameOnly) return;

    const others = new Map<string, BowlingState['lines']>();
    for (const other of await this.#othersOf(game)) {
      others.set(other, ((await this.commands.load(other)).state as BowlingState).lines);
    }
    const mended = namesForOthers(bowler, name, (state as BowlingState).lines, [...others.values()]);
    for (const [other, lines] of others) {
      const amendments = mended
        .filter(([was]) => has(lines, was))
        .map(([was, now]): AmendGame => ({ type: 'AmendGame', bowler: was, name: now, by, reason }));
      if (amendments.length === 0) continue;
      await this.commands.send(other, amendments, author).catch((error: unknown) => {
        // Another device has mended it meanwhile.
        if (!hasCode(error, 'bowling.unknown-bowler')) throw error;
      });
    }
  }

  /** A league has its own names for its bowlers, so a game that counts in one neither gives a name nor takes it. */
  async #othersOf(game: string): Promise<string[]> {
    const night = await this.chain.around(game);
    if (night.length === 1) return [];
    const barred = new Set((await this.hidden.read()).games.keys());
    for await (const { state } of this.leagues.heads(new Map())) {
      for (const each of night) if (weekWith(state, each) !== undefined) barred.add(each);
    }
    return barred.has(game) ? [] : night.filter(each => each !== game && !barred.has(each));
  }
}
