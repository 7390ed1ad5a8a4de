import { keyOf, type LeagueState } from '../../domain/league/state.js';
import type { ImportTarget } from '../../files/sheets/ports.js';
import type { OwnGames } from '../../files/sheets/stored-games.js';
import { detailBox, readLines, type StoredLine } from '../../files/sheets/stored-line.js';
import { parsePages } from '../../history/loader.js';
import { hasEverTaken, ownVersion } from './ownership.js';
import { readRecords } from './records.js';
import type { UnitOfWork } from './unit-of-work.js';

/** A league lists its games itself, so its import costs the same however many others are stored. */
export function targetOf(unit: UnitOfWork): ImportTarget {
  return {
    commands: {
      create: (commands, sending) => unit.create(commands, { ...sending, via: 'sheet' }),
      send: (game, commands, sending) => unit.send(game, commands, sending),
    },
    queries: {
      history: game => parsePages(unit.read(game, 0), game, 0),
      list: async () => [],
      hasGames: async () => true,
    },
  };
}

/** The stored games that the rows of a sheet of some weeks may stand for. They are never another league's. */
export async function ownGamesOf(unit: UnitOfWork, weeks: ReadonlySet<number | undefined>): Promise<OwnGames> {
  const { head, games } = await unit.league();
  const { state } = head;
  const { queries } = targetOf(unit);
  const released = [...state.released].filter(game => ownVersion(head, game) === game);
  const records = [...(await readRecords(unit, released, () => {})), ...games.values()];
  // Anyone may store a game that looks like one of the sheet's rows, so only the league's are compared with them.
  const listed = records
    .filter(({ details: { week } }) => week === null || weeks.has(week) || weeks.has(undefined))
    .filter(({ abandoned, lines }) => !abandoned && lines.every(({ finished }) => finished))
    .map(({ game, details, createdAt, lines }) => ({
      game,
      date: details.playedOn ?? createdAt.slice(0, 10),
      players: lines,
    }))
    .reverse();

  function asSeenHere(line: StoredLine): StoredLine {
    const { game, state: stored, known } = line;
    const { settings } = stored;
    // One that is this league's is found again, whichever league it names.
    if (hasEverTaken(state, game) && settings.league !== null) {
      const { name: league } = state;
      return {
        ...line,
        state: { ...stored, settings: { ...settings, league } },
        known: [...known, detailBox('league', league)],
      };
    }
    const isTheirs = (other: LeagueState): boolean =>
      hasEverTaken(other, game) || keyOf(other.name) === keyOf(settings.league ?? '');
    return !hasEverTaken(state, game) && unit.otherLeagues.some(isTheirs) ? { ...line, replaced: true } : line;
  }
  return { listed, linesOf: async game => (await readLines(queries, ownVersion(head, game))).map(asSeenHere) };
}
