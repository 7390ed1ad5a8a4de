import { z } from 'zod';
import { name, sentence, whole } from '../../commands/fields.js';
import type { Sending } from '../../commands/handler.js';
import { week as weekNumber } from '../../commands/league.js';
import { explain } from '../../commands/parse.js';
import { slicesOf } from '../../concurrency/slices.js';
import type { BowlingCommand, Signed } from '../../domain/bowling/commands.js';
import { perfectScore } from '../../domain/bowling/scoring.js';
import { clashesIn } from '../../domain/league/clashes.js';
import { limits } from '../../domain/league/settings.js';
import {
  bowlerKey,
  bowlerName,
  findTeam,
  rulesIn,
  unknownTeam,
  weekOf,
  type LeagueState,
} from '../../domain/league/state.js';
import type { Answers } from '../../errors/question.js';
import { refused, ScorebookError } from '../../errors/scorebook-error.js';
import { sha256 } from '../../history/chain.js';
import type { RecordedLine } from '../../projections/league/game-record.js';
import { inForceAfter } from '../../projections/league/in-force.js';
import type { Season } from '../../projections/league/season.js';
import type { CountedLine } from '../../projections/league/view.js';
import type { UnitOfWork } from './unit-of-work.js';
import { identify } from './identify.js';
import type { Intake } from './placing.js';
import { readRecords } from './records.js';
import { countGames, type Notice } from './counting.js';

/** The whole night of the teams that it names, as totals. */
export interface Recap {
  readonly week: number;
  /** Each team's in the order of its line-up. */
  readonly lines: readonly RecapLine[];
  /** Needed if it changes or leaves out a score that counts. */
  readonly by?: string | undefined;
  readonly reason?: string | undefined;
}

export interface RecapLine {
  /** Null for a vacancy, which takes the vacancy score in each game that is not null. */
  readonly bowler: string | null;
  readonly team: string | null;
  /** One for each game of the night. Null for a game that this bowler was not in. */
  readonly scores: readonly (number | 'absent' | null)[];
  /** As the recap sheet states it. */
  readonly handicap?: number | undefined;
}

const pins = whole(0, perfectScore);
const recapLine = z.strictObject({
  bowler: name.nullable(),
  team: name.nullable(),
  scores: z.array(z.union([pins, z.literal('absent')]).nullable()).max(limits.games),
  handicap: pins.optional(),
});
export const recapSchema = z.strictObject({
  week: weekNumber,
  lines: z.array(recapLine).min(1).max(limits.linesAWeek),
  by: name.optional(),
  reason: sentence.optional(),
}) satisfies z.ZodType<Recap>;

/** One score of the grid. */
interface Cell extends Omit<RecapLine, 'scores'> {
  readonly key: string;
  readonly number: number;
  readonly position: number;
  readonly kind: 'bowled' | 'absent' | 'vacant';
  readonly score: number | undefined;
}

/** A new score becomes a game of its own, as a row of a sheet does. A changed one is corrected in its game. */
export async function enterRecap(
  unit: UnitOfWork,
  given: Recap,
  answers: Answers | undefined,
  { sender, actor }: Sending,
): Promise<Notice[]> {
  const parsed = recapSchema.safeParse(given);
  if (!parsed.success) throw new ScorebookError('command.invalid', `The recap: ${explain(recapSchema, given)}.`);
  const { week, by, reason } = parsed.data;
  const lines = await identified(unit, parsed.data, answers, { sender, actor });
  const { season, head } = await unit.league();
  const { state, games } = season;
  const cells = cellsOf(state, week, lines);
  const counted = countedLines(season, week, lines);
  const storedOf = (line: CountedLine): RecordedLine | undefined =>
    games.get(line.game)?.lines.find(each => each.name === line.line);
  const isOwnGame = (line: CountedLine): boolean => games.get(line.game)?.lines.length === 1;
  const isBare = (line: CountedLine): boolean => isOwnGame(line) && line.finished && storedOf(line)?.frames === 0;
  const signedFor = (line: CountedLine): Signed => {
    if (by && reason) return { by, reason };
    const message = `${titleOf(line)} is already entered as ${line.score}. Say who changes it, and why.`;
    throw new ScorebookError('league.reason-needed', message);
  };

  const fresh: Cell[] = [];
  const intakes: Intake[] = [];
  for (const cell of cells) {
    const line = counted.get(cell.key);
    const stored = line && storedOf(line);
    if (!line || !stored || (line.kind !== cell.kind && isBare(line))) {
      fresh.push(cell);
      continue;
    }
    counted.delete(cell.key);
    const corrections = correctionsOf(cell, line, stored).map(command => ({ ...command, ...signedFor(line) }));
    if (corrections.length > 0) await unit.send(line.game, corrections, { sender, actor });
    const record = games.get(line.game);
    if (record && isOwnGame(line)) intakes.push({ record, week, number: cell.number, position: cell.position });
  }

  // What was bowled ball by ball is not struck out by leaving it off a grid.
  for (const line of [...counted.values()].filter(isBare)) {
    const signed = signedFor(line);
    await unit.send(head.stream, [{ type: 'ReleaseGames', games: [line.game], ...signed }], {
      category: 'league',
      sender,
      actor,
    });
    await unit.send(line.game, [{ type: 'AbandonGame', reason: signed.reason }], { sender, actor });
  }

  const { released } = (await unit.league()).head.state;
  const create = async (cell: Cell): Promise<Intake[]> => {
    const commands = commandsOf(season, week, cell);
    // The same score comes to the same game, so a recap that was cut short can be sent again. One that was struck out is not revived.
    for (let attempt = 0; ; attempt++) {
      const commandId = `recap ${sha256(JSON.stringify([head.stream, cell.key, commands, attempt]))}`;
      const { game } = await unit.create(commands, { sender, actor, commandId, isDerivedId: true, via: 'recap' });
      const [record] = released.has(game) ? [] : await readRecords(unit, [game]);
      if (record && !record.abandoned && !games.has(game)) return [{ record, week, position: cell.position }];
    }
  };
  for (const batch of slicesOf(fresh, 64)) intakes.push(...(await Promise.all(batch.map(create))).flat());
  const kept = [...counted.values()].filter(line => !isBare(line));
  const notices = kept.map(line => ({
    game: line.game,
    message: `${titleOf(line)} was scored ball by ball, so it still counts. Correct or void it in game ${line.game}.`,
  }));
  return [...(await countGames(unit, intakes, { sender, actor })), ...notices];
}

/** The recap's lines, each under the league's name for its bowler. */
async function identified(
  unit: UnitOfWork,
  { week, lines }: Recap,
  answers: Answers | undefined,
  sending: Sending,
): Promise<RecapLine[]> {
  const { state } = (await unit.league()).head;
  const unknown = lines.find(({ team }) => team !== null && findTeam(state, team) === undefined)?.team;
  if (unknown) throw refused(unknownTeam(state, unknown));
  const mentions = lines.flatMap(({ bowler: name, team, scores }) =>
    scores.flatMap((score, at) =>
      name === null || score === null ? [] : [{ name, team, night: week, number: at + 1 }],
    ),
  );
  const nameOf = await identify(unit, mentions, { from: 'recap', answers }, sending);
  return lines.map(line => ({ ...line, bowler: line.bowler && nameOf({ name: line.bowler, team: line.team }) }));
}

function cellsOf(state: LeagueState, week: number, lines: readonly RecapLine[]): Cell[] {
  const keyOf = keyMaker(state);
  const positions = new Map<string | null, number>();
  const cells = lines.flatMap(({ scores, ...line }) => {
    const team = line.team && (findTeam(state, line.team) ?? line.team);
    const bowler = line.bowler && bowlerName(state, line.bowler);
    const position = (positions.get(team) ?? 0) + 1;
    positions.set(team, position);
    return scores.flatMap((score, index): Cell[] => {
      if (score === null) return [];
      const kind = bowler === null ? 'vacant' : score === 'absent' ? 'absent' : 'bowled';
      const [number, key] = [index + 1, keyOf(team, bowler, index + 1)];
      return [{ ...line, team, bowler, key, number, position, kind, score: score === 'absent' ? undefined : score }];
    });
  });
  const named = cells.flatMap(({ bowler, team, number }) => (bowler === null ? [] : [{ bowler, team, number }]));
  const [clash] = clashesIn(week, weekOf(state, week), named);
  if (clash) throw refused(clash);
  return cells;
}

/** The lines that count for the teams of a recap, by the key of their cell. Bowlers with no team each stand alone. */
function countedLines({ state, weeks }: Season, week: number, lines: readonly RecapLine[]): Map<string, CountedLine> {
  const keyOf = keyMaker(state);
  const teams = new Set(lines.map(({ team }) => team && findTeam(state, team)));
  const alone = new Set(lines.map(({ team, bowler }) => team === null && bowler && bowlerKey(state, bowler)));
  const counted = (weeks.find(each => each.week === week)?.lines ?? []).filter(({ team, line }) =>
    team === null ? alone.has(bowlerKey(state, line)) : teams.has(team),
  );
  return new Map(counted.map(it => [keyOf(it.team, it.kind === 'vacant' ? null : it.line, it.number), it]));
}

/** A team's vacancies in one game are told apart by counting them. */
function keyMaker(state: LeagueState): (team: string | null, bowler: string | null, number: number) => string {
  const vacancies = new Map<string, number>();
  return (team, bowler, number) => {
    const game = JSON.stringify([team, number]);
    if (bowler !== null) return `${game} ${bowlerKey(state, bowler)}`;
    vacancies.set(game, (vacancies.get(game) ?? 0) + 1);
    return `${game}${vacancies.get(game)}`;
  };
}

function correctionsOf(cell: Cell, line: CountedLine, stored: RecordedLine): object[] {
  const { name: bowler, frames, stated } = stored;
  const { score, handicap } = cell;
  const corrections: object[] = [];
  if (handicap !== undefined && handicap !== (stated.handicap ?? line.handicap))
    corrections.push({ type: 'AmendGame', bowler, handicap });
  const isSame = line.kind === 'absent' ? cell.kind === 'absent' : score === line.score;
  if (cell.kind === 'vacant' || isSame) return corrections;
  if (cell.kind === 'absent' || line.kind === 'absent' || (frames > 0 && line.kind !== 'unfinished')) {
    const message = `${titleOf(line)} was scored ball by ball. Correct it in game ${line.game}.`;
    throw new ScorebookError('league.has-balls', message);
  }
  return [...corrections, { type: 'RecordTotal', bowler, total: score }];
}

function commandsOf({ state, bowlers }: Season, week: number, cell: Cell): BowlingCommand[] {
  const { bowler, team, kind, score, number } = cell;
  const known = bowler === null ? undefined : bowlers.get(bowlerKey(state, bowler));
  const last = rulesIn(state, week).sheetHandicaps && known ? inForceAfter(state, known, week).handicap : null;
  const handicap = cell.handicap ?? last ?? undefined;
  const entrant = { name: bowler ?? 'Vacant', handicap, teamName: team ?? undefined };
  const start: BowlingCommand = {
    type: 'StartBowling',
    bowlers: [kind === 'bowled' ? entrant : { ...entrant, [kind]: true }],
    league: state.name,
    week,
    gameNumber: number,
    playedOn: weekOf(state, week).date ?? undefined,
  };
  return kind === 'bowled' ? [start, { type: 'RecordTotal', bowler: entrant.name, total: score ?? 0 }] : [start];
}

function titleOf({ bowler, line, number, week }: CountedLine): string {
  return `${bowler ?? line}'s game ${number} of week ${week}`;
}
