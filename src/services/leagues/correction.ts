import type { Sending } from '../../commands/handler.js';
import type { BowlingCommand, RecordTotal } from '../../domain/bowling/commands.js';
import type { LeagueRules } from '../../domain/league/settings.js';
import { rulesIn, weekOf, weekWith } from '../../domain/league/state.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import type { RecordedLine } from '../../projections/league/game-record.js';
import type { UnitOfWork } from './unit-of-work.js';
import { readRecords } from './records.js';
import { reinstateGame } from './reinstating.js';
import { countGames, type Notice } from './counting.js';

const placing = ['week', 'gameNumber', 'teamName', 'opponent'] as const;

/** Sends a command to a game that counts. One that amends its week, number or team moves it in the league too. */
export async function correctGame(
  unit: UnitOfWork,
  game: string,
  command: BowlingCommand,
  sending: Sending,
): Promise<Notice[]> {
  if (command?.type === 'ReinstateGame') return reinstateGame(unit, game, command, sending);
  const notices = await correctInPlace(unit, game, command, sending);
  if (command.type !== 'AmendGame') return notices;
  const { state } = (await unit.league()).head;
  const week = weekWith(state, game) ?? 0;
  const [record] = await readRecords(unit, [game]);
  const number = command.gameNumber ?? weekOf(state, week).games.get(game)?.number;
  return countGames(unit, record ? [{ record, week: command.week ?? week, number }] : [], sending);
}

/** Sends a command to a game that counts, and leaves it where the league took it. */
export async function correctInPlace(
  unit: UnitOfWork,
  game: string,
  command: BowlingCommand,
  sending: Sending,
): Promise<Notice[]> {
  const { head, games } = await unit.league();
  const { state } = head;
  const week = weekWith(state, game);
  if (week === undefined)
    throw new ScorebookError('league.unknown-game', `Game ${game} does not count in ${state.name}.`);

  if (command?.type === 'RecordTotal') {
    const line = games.get(game)?.lines.find(({ name }) => name === command.bowler);
    // A game records a total as often as it is sent, but a correction that is made twice belongs on the record once.
    if (!line || line.stated.total !== command.total || command.totals) await unit.send(game, [command], sending);
    const message = line && whyUncounted(rulesIn(state, week), line, command);
    return message ? [{ game, message }] : [];
  }

  await unit.send(game, [command], sending);
  if (command.type !== 'AmendGame' || placing.every(field => command[field] === undefined)) return [];
  const message = `In ${state.name} the game keeps its week, number and teams until the secretary takes it in again.`;
  return [{ game, message }];
}

function whyUncounted(rules: LeagueRules, line: RecordedLine, { total }: RecordTotal): string | undefined {
  const { kind, frames, score } = line;
  const start = `The total of ${total} is on the record, but`;
  if (kind === 'absent' || kind === 'vacant')
    return rules.sheetHandicaps ? undefined : `${start} the line is ${kind}, so the league derives its score.`;
  if (kind === 'unfinished' || frames === 0 || score === total) return undefined;
  return `${start} the balls count, and they give ${score}. Correct a frame to change that.`;
}
