import { createHash } from 'node:crypto';
import { isSkipped, type Skipped } from '../../audit/report.js';
import type { Sending } from '../../commands/handler.js';
import { scoreOf } from '../../domain/bowling/scoring.js';
import { settingsFrom } from '../../domain/bowling/settings.js';
import { bowlerKey, findTeam, keyOf, lastWeekWithGames, weekOf, weekWith } from '../../domain/league/state.js';
import type { LeagueState } from '../../domain/league/state.js';
import { question, unanswered } from '../../errors/question.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import type { Input } from '../../io/source.js';
import type { Season } from '../../projections/league/season.js';
import type { CountedLine } from '../../projections/league/view.js';
import { importSheet } from '../../files/sheets/import.js';
import type { SheetGame } from '../../files/sheets/reading/game.js';
import { openSheet, type Sheet } from '../../files/sheets/reading/sheet.js';
import { contentOf } from '../../files/sheets/stored-line.js';
import type { Imported, ImportOptions } from '../../files/import-report.js';
import type { UnitOfWork } from './unit-of-work.js';
import { readRecords } from './records.js';
import { countGames } from './counting.js';
import { ownGamesOf, targetOf } from './sheet-games.js';
import { isFromSheet, settleLeftovers } from './sheet-leftovers.js';
import { requireEvenTeams } from './sheet-line-ups.js';
import { identifyTeams } from './sheet-teams.js';
import { identifyRows, writtenIn, type Written } from './sheet-names.js';

/** An import is held in memory until it is stored, at about 8 kB a game. */
const mostImported = 25_000;

/** Refuses a sheet that is too large, or whose rows name several leagues and none of them this one. */
export async function openLeagueSheet(
  name: string,
  input: Input,
  options: ImportOptions,
  load: () => Promise<Season>,
): Promise<LeagueSheet> {
  let season: Promise<Season> | undefined;
  const loaded = (): Promise<Season> => (season ??= load());
  const areStored = async (rows: readonly SheetGame[]): Promise<boolean> => allCount(await loaded(), rows);
  const areBowlers = async (rows: readonly SheetGame[]): Promise<boolean> => mostHaveBowled(await loaded(), rows);
  const sheet = await openSheet(input, { ...options, forLeague: true, areStored, areBowlers });
  /** By the key of the league that a row names, the first line with no week or date. */
  const undated = new Map<string, number>();
  let isDated = false;
  const leagues = new Map<string, string>();
  const names: Written[] = [];
  const weeks = new Set<number | undefined>();
  const hash = createHash('sha256');
  let count = 0;
  for await (const row of sheet.rows()) {
    if (!('identity' in row)) continue;
    hash.update(row.identity + contentOf(row));
    if (row.settings.league) leagues.set(keyOf(row.settings.league), row.settings.league);
    weeks.add(row.settings.week);
    const league = keyOf(row.settings.league ?? name);
    if (row.settings.week !== undefined || row.settings.playedOn) isDated = true;
    else if (!undated.has(league)) undated.set(league, row.line);
    const written = writtenIn(row);
    if (written) names.push(written);
    if (++count <= mostImported) continue;
    const message = `${input.name} has more than ${mostImported} games, which is more than a league takes at once.`;
    throw new ScorebookError('sheet.too-large', message);
  }
  if (leagues.size > 1 && !leagues.has(keyOf(name))) {
    const named = [...leagues.values()].slice(0, 5).join(', ');
    const advice = 'Give one of those names to the league, or say that the sheet has no league column.';
    const message = `${input.name} has rows of ${leagues.size} leagues (${named}), and none is ${name}. ${advice}`;
    throw new ScorebookError('league.other-leagues', message);
  }
  const isMixed = leagues.size > 1;
  const line = isMixed ? undated.get(keyOf(name)) : [...undated.values()][0];
  if (line !== undefined) requireWeek(await loaded(), input, isDated ? line : undefined);
  const own = names.filter(({ league = name }) => !isMixed || keyOf(league) === keyOf(name));
  return { ...sheet, input, digest: hash.digest('hex'), weeks, isMixed, names: own };
}

/** Asks for the week of a sheet that gives none. If only some rows lack it, `line` is the first of them. */
function requireWeek({ state, games }: Season, input: Input, line: number | undefined): void {
  // Such rows may stand for games that were given their week when they were taken.
  if ([...games.values()].some(({ details }) => details.week === null && details.playedOn === null)) return;
  if (line !== undefined)
    throw new ScorebookError('league.no-week', `Line ${line} of ${input.name} has no week and no date. Fill one in.`);
  const last = lastWeekWithGames(state);
  const offered = Array.from({ length: last + 1 }, (_, before) => last + 1 - before)
    .filter(week => week === last || weekOf(state, week).games.size === 0)
    .map(week => [String(week), week === last ? `Week ${week}, which has scores already` : `Week ${week}`] as const);
  const text = `${input.name} gives no week and no date. Which week is it? A week column would say so for good.`;
  throw unanswered([question('week', text, offered)], 'league.no-week');
}

interface LeagueSheet extends Sheet {
  readonly input: Input;
  /** Of its games. By this, an import that was cut off is known when it is done again. */
  readonly digest: string;
  /** Those that its rows name, and undefined if some row names none. */
  readonly weeks: ReadonlySet<number | undefined>;
  /** Its rows name several leagues. A sheet that names only one is taken whatever it calls it. */
  readonly isMixed: boolean;
  /** Of the rows that are this league's. */
  readonly names: readonly Written[];
}

/** Stores a sheet's games and takes them. What the secretary should know of a game is among its warnings. */
export async function takeSheet(
  unit: UnitOfWork,
  sheet: LeagueSheet,
  options: Pick<ImportOptions, 'update' | 'answers' | 'onProgress'>,
  sending: Sending,
): Promise<(Imported | Skipped)[]> {
  await identifyTeams(unit, sheet.names, options.answers, sending);
  const named = await identifyRows(unit, sheet.names, options, sending);
  const { season } = await unit.league();
  const { state } = season;
  const entered = new Set<string>();
  const scope = {
    sheet: { reading: sheet.reading, rows: () => ownRows(season, sheet, named, game => entered.add(game)) },
    games: await ownGamesOf(unit, sheet.weeks),
  };
  const results: (Imported | Skipped)[] = [];
  const services = targetOf(unit);
  for await (const result of importSheet(services, sheet.input, options, sending, scope)) results.push(result);

  const stored = results.flatMap(it => (isSkipped(it) || !it.game || it.outcome === 'refused' ? [] : [it]));
  const news = stored.filter(({ game = '', outcome }) => outcome === 'updated' || !weekWith(state, game));
  const ids = [...new Set(news.map(({ game = '' }) => game))];
  const records = (await readRecords(unit, ids)).filter(it => !it.abandoned && !state.released.has(it.game));
  const intakes = records.map(record => ({ record }));
  const released = ids
    .filter(game => state.released.has(game))
    .map(game => ({ game, message: `This game was released from ${state.name}, and does not count.` }));
  const notices = new Map<string | undefined, string[]>();
  const listed = new Set([...entered, ...stored.map(({ game = '' }) => game)]);
  const leftovers = await settleLeftovers(unit, listed, intakes, options, sending);
  const counted = await countGames(unit, intakes, sending);
  requireEvenTeams(season, (await unit.league()).season, options.answers);
  for (const { game, message } of [...counted, ...released, ...leftovers])
    notices.set(game, [...(notices.get(game) ?? []), message]);
  return results.map(it =>
    isSkipped(it) ? it : { ...it, warnings: [...it.warnings, ...(notices.get(it.game) ?? [])] },
  );
}

async function* ownRows(
  season: Season,
  sheet: LeagueSheet,
  named: (row: SheetGame) => SheetGame,
  onEntered: (game: string) => void,
): ReturnType<Sheet['rows']> {
  const { state } = season;
  const entered = enteredOtherwise(season);
  for await (const read of sheet.rows()) {
    if (!('identity' in read)) {
      yield read;
      continue;
    }
    const row = named(read);
    const { league = state.name } = row.settings;
    const twin = entered.get(placeOfRow(state, row));
    if (sheet.isMixed && keyOf(league) !== keyOf(state.name))
      yield { line: row.line, reason: `This row is of ${league}, not of ${state.name}.` };
    else if (twin && agrees(row, twin)) {
      onEntered(twin.game);
      yield { line: row.line, reason: `This score counts already: it was entered in game ${twin.game}.` };
    } else yield { ...row, settings: { ...row.settings, league: state.name } };
  }
}

/** The lines that were scored at the lanes or typed into a recap, which the night's sheet will list again. */
function enteredOtherwise({ state, games, weeks }: Season): Map<string, CountedLine> {
  const entered = new Map<string, CountedLine>();
  for (const { week, lines } of weeks) {
    for (const line of lines) {
      if (isFromSheet(state, line)) continue;
      for (const place of placesOfLine(state, games, week, line)) entered.set(place, line);
    }
  }
  return entered;
}

function allCount({ state, games, weeks }: Season, rows: readonly SheetGame[]): boolean {
  const counted = new Map<string, CountedLine>();
  for (const { week, lines } of weeks)
    for (const line of lines) for (const place of placesOfLine(state, games, week, line)) counted.set(place, line);
  return rows.every(row => {
    const line = counted.get(placeOfRow(state, row));
    return line !== undefined && agrees(row, line);
  });
}

function mostHaveBowled({ state, bowlers }: Season, rows: readonly SheetGame[]): boolean {
  return rows.filter(({ bowler }) => bowlers.get(bowlerKey(state, bowler.name))?.nights[0]).length * 2 > rows.length;
}

function placesOfLine(state: LeagueState, games: Season['games'], week: number, line: CountedLine): string[] {
  const who = line.kind === 'vacant' ? { team: line.team } : bowlerKey(state, line.line);
  return [week, games.get(line.game)?.details.playedOn ?? week].map(when => JSON.stringify([who, when, line.number]));
}

function placeOfRow(state: LeagueState, { bowler, settings }: SheetGame): string {
  const who = bowler.vacant ? { team: findTeam(state, bowler.teamName ?? '') } : bowlerKey(state, bowler.name);
  return JSON.stringify([who, settings.week ?? settings.playedOn, settings.gameNumber]);
}

function agrees({ bowler, frames, written, settings }: SheetGame, { kind, score }: CountedLine): boolean {
  if (bowler.vacant || bowler.absent) return kind === (bowler.vacant ? 'vacant' : 'absent');
  return score === (frames.length > 0 ? scoreOf(frames, settingsFrom(settings)) : written?.total);
}
