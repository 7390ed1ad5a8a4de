import type { Sending } from '../../commands/handler.js';
import { scoreOf } from '../../domain/bowling/scoring.js';
import { settingsFrom } from '../../domain/bowling/settings.js';
import { isSameName } from '../../domain/league/spelling.js';
import { bowlerKey, findTeam, keyOf } from '../../domain/league/state.js';
import type { ImportOptions } from '../../files/import-report.js';
import { comparable } from '../../files/sheets/reading/cells.js';
import type { SheetGame } from '../../files/sheets/reading/game.js';
import type { Season } from '../../projections/league/season.js';
import { identify } from './identify.js';
import { groupedBy, teamNamer, type Mention } from './people.js';
import type { UnitOfWork } from './unit-of-work.js';

/** As much of a sheet's row as tells whose it is. */
export interface Written extends Pick<SheetGame['settings'], 'league' | 'week' | 'playedOn' | 'gameNumber' | 'match'> {
  readonly name: string;
  readonly teamName: string | undefined;
  readonly opponent: string | undefined;
  readonly score: number | 'absent' | undefined;
}

/** Nothing for a vacancy, or a line that a team shares. */
export function writtenIn({ bowler, settings, frames, written }: SheetGame): Written | undefined {
  if (bowler.vacant || bowler.team) return undefined;
  const { league, week, playedOn, gameNumber, match } = settings;
  const { name, teamName, opponent } = bowler;
  const score = bowler.absent ? 'absent' : frames.length > 0 ? scoreOf(frames, settingsFrom(settings)) : written?.total;
  return { name, teamName, opponent, score, league, week, playedOn, gameNumber, match };
}

interface Scored extends Mention {
  readonly score: Written['score'];
}

/** A line that counts, under the bowler's name in the league. */
interface Stored extends Scored {
  /** Its names in its game, from the one that it was stored under to the one that it has. */
  readonly names: readonly string[];
}

/**
 * Finds out whom a sheet's names mean, and gives a function that puts a row under the name by which its game is stored.
 * So a row finds its game after a rename, whether that was made in the league or in the sheet.
 */
export async function identifyRows(
  unit: UnitOfWork,
  rows: readonly Written[],
  { answers, update }: Pick<ImportOptions, 'answers' | 'update'>,
  sending: Sending,
): Promise<(row: SheetGame) => SheetGame> {
  const { season } = await unit.league();
  const teamCalled = teamNamer(season);
  const mentionOf = mentioner(season, teamCalled);
  const all = rows.map(mentionOf);
  const nights = new Set(all.map(({ night }) => night));
  const stored = byNight(storedLines(season, nights));
  // A name that an official has corrected in its game stays corrected.
  const isCorrected = (row: Mention): boolean =>
    linesBeside(stored, row).some(
      ({ names }) => hasName(names.slice(0, -1), row.name) && !hasName(names.slice(-1), row.name),
    );
  const mentions = all.filter(row => !isCorrected(row));

  const asWritten = mentions.map(row => ({
    ...row,
    name: season.bowlers.get(bowlerKey(season.state, row.name))?.name ?? row.name,
  }));
  const predecessors = predecessorsIn(season, replacedBy(stored, asWritten));
  const nameOf = await identify(unit, mentions, { from: 'sheet', answers, update, predecessors }, sending);

  const after = (await unit.league()).season;
  const counted = after === season ? stored : byNight(storedLines(after, nights));
  const replaced = replacedBy(
    counted,
    mentions.map(row => ({ ...row, name: nameOf(row) })),
  );
  return given => {
    const { teamName, opponent } = given.bowler;
    const teams = { teamName: teamName && teamCalled(teamName), opponent: opponent && teamCalled(opponent) };
    const isRespelt = (['teamName', 'opponent'] as const).some(field =>
      isUnknownSpelling(after, given.bowler[field], teams[field]),
    );
    const row = isRespelt ? { ...given, bowler: { ...given.bowler, ...teams } } : given;
    const written = row.exportedFrom ? undefined : writtenIn(row);
    const mention = written && mentionOf(written);
    if (!mention || isCorrected(mention)) return row;

    const name = nameOf(mention);
    const own = linesBeside(counted, mention).find(line => keyOf(line.name) === keyOf(name));
    if (own) return hasName(own.names, mention.name) ? row : under(row, own.names.at(-1), own.names[0]);
    const other = replaced.get(nightOf({ ...mention, name }))?.find(line => isSameGame(line, mention));
    if (other) return under(row, name, other.names[0]);
    // Outside the league a bowler is known by their name, so stray punctuation is not stored.
    const isUntidy = keyOf(mention.name) !== keyOf(name) && isSameName(mention.name, name);
    return bowlerKey(after.state, mention.name) === keyOf(name) && !isUntidy ? row : under(row, name, name);
  };
}

/** A team's former name is left as the sheet has it, since the league finds the team by that. */
function isUnknownSpelling({ state }: Season, written: string | undefined, name: string | undefined): boolean {
  return written !== undefined && keyOf(written) !== keyOf(name ?? '') && findTeam(state, written) === undefined;
}

function mentioner({ state, games }: Season, teamCalled: (team: string) => string): (row: Written) => Scored {
  const weeks = new Map<string | null | undefined, number>();
  for (const [week, { date, games: taken }] of state.weeks) {
    for (const day of [date, ...[...taken.keys()].map(game => games.get(game)?.details.playedOn)])
      if (day) weeks.set(day, week);
  }
  return ({ name, teamName, opponent, score, week, playedOn, gameNumber: number, match }) => {
    const team = teamName === undefined ? null : teamCalled(teamName);
    const pair = opponent === undefined ? match : JSON.stringify([team, teamCalled(opponent)].sort(byText));
    return { name, team, night: week ?? weeks.get(playedOn) ?? playedOn, number, match: pair, score };
  };
}

function byText(one: string | null, other: string | null): number {
  return String(one) < String(other) ? -1 : 1;
}

/** The lines of some nights that are games of their own, as a sheet's are. */
function storedLines({ weeks, games }: Season, nights: ReadonlySet<Mention['night']>): Stored[] {
  return weeks
    .filter(({ week }) => nights.has(week))
    .flatMap(({ week: night, lines }) =>
      lines.flatMap(({ game, bowler: name, team, number, kind, score }): Stored[] => {
        const [line, other] = games.get(game)?.lines ?? [];
        if (name === null || !line || other) return [];
        const names = [...line.formerNames, line.name];
        return [{ name, team, night, number, names, score: kind === 'absent' ? 'absent' : score }];
      }),
    );
}

type Nights = ReadonlyMap<Mention['night'], readonly Stored[]>;

function byNight(lines: readonly Stored[]): Nights {
  return groupedBy(lines, ({ night }) => night);
}

/** The lines that count for a row's team in its game. A row with no team or no number may be any. */
function linesBeside(stored: Nights, row: Mention): Stored[] {
  return stored.get(row.night)?.filter(line => isSameGame(line, row)) ?? [];
}

function isSameGame(line: Stored, { team, number }: Mention): boolean {
  return (team ?? line.team) === line.team && (number ?? line.number) === line.number;
}

function nightOf({ name, team, night }: Mention): string {
  return JSON.stringify([keyOf(name), team, night]);
}

/**
 * By `nightOf` the rows, the lines that a sheet now gives under another name: a bowler's whole night, score for score.
 * It must have some of that night's other lines as they are, or else it is another sheet with like scores.
 */
function replacedBy(stored: Nights, rows: readonly Scored[]): Map<string, Stored[]> {
  const replaced = new Map<string, Stored[]>();
  for (const [night, written] of groupedBy(rows, row => row.night)) {
    const byName = groupedBy(written, ({ name }) => keyOf(name));
    const counted = stored.get(night) ?? [];
    const gone = counted.filter(
      line => !byName.get(keyOf(line.name))?.some(row => (row.team ?? line.team) === line.team),
    );
    if (gone.length === counted.length) continue;
    const left = new Set(groupedBy(gone, nightOf).values());
    for (const [key, own] of left.size > 0 ? groupedBy(written, nightOf) : []) {
      const isCounted = counted.some(line =>
        own.some(row => keyOf(row.name) === keyOf(line.name) && isSameGame(line, row)),
      );
      const isTheSame = (lines: readonly Stored[]): boolean =>
        lines.length === own.length &&
        lines.every(line => own.some(row => isSameGame(line, row) && row.score === line.score));
      const lines = isCounted ? undefined : [...left].find(isTheSame);
      if (lines && left.delete(lines)) replaced.set(key, lines);
    }
  }
  return replaced;
}

/** By the key of a name, the bowler every one of whose lines it has replaced. */
function predecessorsIn({ bowlers }: Season, replaced: ReadonlyMap<string, readonly Stored[]>): Map<string, string> {
  const predecessors = new Map<string, string>();
  for (const [key, nights] of groupedBy([...replaced], ([night]) => (JSON.parse(night) as [string])[0])) {
    const lines = nights.flatMap(([, each]) => each);
    for (const [name, own] of groupedBy(lines, line => line.name)) {
      const all = bowlers.get(keyOf(name))?.nights.flatMap(night => night.lines) ?? [];
      if (all.length === own.length) predecessors.set(key, name);
    }
  }
  return predecessors;
}

function hasName(names: readonly string[], name: string): boolean {
  return names.some(each => comparable(each) === comparable(name));
}

/** The row with another name, and with the identity that it would have under `storedAs`. */
function under(row: SheetGame, name = row.bowler.name, storedAs = name): SheetGame {
  const renamed = (identity: string): string =>
    JSON.stringify((JSON.parse(identity) as string[]).with(0, comparable(storedAs)));
  const identity = renamed(row.identity);
  // An import without a league stores the usual spelling too, but under the identity of the written one.
  const plain = identity !== row.identity && isSameName(row.bowler.name, storedAs) ? [row.identity] : [];
  return { ...row, bowler: { ...row.bowler, name }, identity, vaguer: [...row.vaguer.map(renamed), ...plain] };
}
