import { clashesIn } from '../domain/league/clashes.js';
import { absentScore, handicapOf } from '../domain/league/averages.js';
import type { Placement } from '../domain/league/commands.js';
import { rulesIn, weekOf, type LeagueState } from '../domain/league/state.js';
import type { GameRecords } from '../projections/league/game-record.js';
import { explainHandicap } from '../projections/league/in-force.js';
import { seasonOf, type Season } from '../projections/league/season.js';
import { averageOn } from '../projections/league/tally.js';
import { tableOf } from '../projections/league/table.js';
import type { LeagueTable } from '../projections/league/view.js';
import { mostUnsigned } from './coverage.js';
import type { Coverage, Finding, GameAudit } from './report.js';
import { listed } from './wording.js';

const mostNamed = 20;

/** What became of the games that count in some league. */
export interface CountedGames {
  /** Of those whose events the rules give. */
  readonly records: GameRecords;
  readonly failed: ReadonlySet<string>;
  /** How many of a game's events this league's own receipt vouches for, or would if its signer were trusted. */
  readonly signed: (game: string) => number;
}

/**
 * Adds to the audit of a league's own history what its games make of it. The scores are the teams' points, and the
 * ledger has them week by week.
 */
export function withTables(
  audit: GameAudit,
  { state, ...head }: Pick<LeagueTable, 'stream' | 'revision'> & { readonly state: LeagueState },
  games: CountedGames,
): GameAudit {
  const season = seasonOf(state, games.records);
  const table = tableOf(season, head);
  const wrong = [...doubtfulGames(state, games), ...Array.from(clashes(season), message => ({ message }))];
  const findings = wrong.map((told): Finding => ({ check: 'score', ...told, explanations: [] }));
  return {
    ...audit,
    ...(audit.coverage && { coverage: withGames(audit.coverage, state, games) }),
    checks: findings.length > 0 ? { ...audit.checks, score: 'failed' } : audit.checks,
    scores: Object.fromEntries(table.teams.map(({ name, points }) => [name, points])),
    findings: [...audit.findings, ...findings],
    ledger: table.teams.flatMap(({ name, weeks }) =>
      weeks.map(({ week, points, total }) => ({ name, text: `week ${week}`, points, total })),
    ),
    warnings: [...audit.warnings, ...statedFigures(season)],
    table,
  };
}

/** Each game that counts, and what a bowler calls it. */
function countedIn({ weeks }: LeagueState): { game: string; title: string }[] {
  const titleOf = (week: number, { number, lines }: Placement): string =>
    `${listed(lines.map(({ name }) => name))}'s game ${number} of week ${week}`;
  return [...weeks].flatMap(([week, { games }]) =>
    Array.from(games.values(), placement => ({ game: placement.game, title: titleOf(week, placement) })),
  );
}

/**
 * A table is signed only if one receipt covers the league and all its games. Games that are each signed at some time
 * of their own could be put together into a table that never stood.
 */
function withGames(own: Coverage, state: LeagueState, { records, signed }: CountedGames): Coverage {
  let { events, vouched } = own;
  const unsigned: string[] = [];
  for (const { game, title } of countedIn(state)) {
    const record = records.get(game);
    if (!record) continue;
    const [length, covered] = [record.revision + 1, signed(game)];
    events += length;
    if (own.vouched > 0) vouched += Math.min(length, covered);
    const scores = record.lines.map(({ score }) => score).join(', ');
    if (covered < length) unsigned.push(`${covered > 0 ? 'the end of ' : ''}${title} (${scores})`);
  }
  const more = unsigned.length - mostUnsigned;
  const named = listed(more > 0 ? [...unsigned.slice(0, mostUnsigned), `${more} more`] : unsigned);
  const gap = [own.gap, named && `No receipt of the league covers ${named}.`].filter(Boolean).join(' ');
  return { events, vouched, ...(gap && { gap }) };
}

/** A finding's words for each counted game that is missing or unsound. */
function doubtfulGames(state: LeagueState, { records, failed }: CountedGames): Pick<Finding, 'message' | 'detail'>[] {
  function faultOf(game: string): string | undefined {
    if (failed.has(game))
      return `fails its audit, and ${records.has(game) ? 'counts in the tables as it reads now' : 'is left out of the tables'}`;
    return records.has(game) ? undefined : 'is missing';
  }
  const doubtful = countedIn(state).flatMap(({ game, title }) => {
    const fault = faultOf(game);
    return fault ? [{ message: `${title} ${fault}.`, detail: `It is game ${game}.` }] : [];
  });
  const more = doubtful.length - mostNamed;
  return more > 0
    ? [...doubtful.slice(0, mostNamed), { message: `So many more are missing or fail: ${more}.` }]
    : doubtful;
}

/** The league refuses these when it takes a game, but a name can be changed in a game afterwards. */
function clashes({ state, weeks }: Season): Set<string> {
  const found = weeks.flatMap(({ week, lines }) => {
    const named = lines.flatMap(({ bowler, team, number }) => (bowler === null ? [] : [{ bowler, team, number }]));
    return [...clashesIn(week, weekOf(state, week), named)];
  });
  return new Set(found.map(({ message }) => message));
}

/**
 * Warns where a sheet states another handicap or absent score than the games give. That fails no check, because an
 * honest correction outdates every later sheet.
 */
function statedFigures({ state, games, bowlers }: Season): Set<string> {
  const warnings = new Set<string>();
  for (const { name, nights } of bowlers.values()) {
    for (const night of nights) {
      const { week, derived } = night;
      const rules = rulesIn(state, week);
      const average = averageOn(night);
      if (average === null) continue;
      if (average !== derived.average) {
        const now = `the games now give ${derived.average ?? 'none'}`;
        warnings.add(`${name} bowled week ${week} with an average of ${average}, which stands, though ${now}.`);
      }
      const handicap = handicapOf(rules, average);
      const absent = absentScore(rules, average);
      const which = `The ${rules.sheetHandicaps ? 'stated' : 'derived'} one counts.`;
      for (const { game, line, kind } of night.lines) {
        const stated = games.get(game)?.lines.find(each => each.name === line)?.stated;
        // A game cannot record a handicap below 0.
        if (![null, undefined, Math.max(0, handicap)].includes(stated?.handicap)) {
          const given = `an average of ${average} gives ${handicap}: ${explainHandicap(rules, average)}`;
          warnings.add(`${name}'s handicap in week ${week} is stated as ${stated?.handicap}, but ${given}. ${which}`);
        }
        if (kind === 'absent' && (stated?.total ?? absent) !== absent) {
          const given = `an average of ${average} gives ${absent}`;
          warnings.add(`${name}'s absent score in week ${week} is stated as ${stated?.total}, but ${given}. ${which}`);
        }
      }
    }
  }
  return warnings;
}
