import { clashesIn } from '../domain/league/clashes.js';
import { absentScore, handicapOf } from '../domain/league/averages.js';
import { weekOf, type LeagueState } from '../domain/league/state.js';
import type { GameRecords } from '../projections/league/game-record.js';
import { explainHandicap } from '../projections/league/in-force.js';
import { averageOn, seasonOf, type Season } from '../projections/league/season.js';
import { tableOf } from '../projections/league/table.js';
import type { LeagueTable } from '../projections/league/view.js';
import type { Finding, GameAudit } from './report.js';

const mostNamed = 20;
const twice = 'is here twice, in versions that differ';

/** What became of the games that count in some league. */
export interface CountedGames {
  /** Of those whose events the rules give. */
  readonly records: GameRecords;
  readonly failed: ReadonlySet<string>;
  /** The histories that a file holds in two versions. */
  readonly doubled: ReadonlySet<string>;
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
  const own = games.doubled.has(head.stream) ? [`The league's own history ${twice}.`] : [];
  const messages = [...own, ...doubtfulGames(state, games), ...clashes(season)];
  const findings = messages.map((message): Finding => ({ check: 'score', message, explanations: [] }));
  return {
    ...audit,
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

/** A message for each counted game that is missing, doubled or unsound. It names the game's week and bowlers. */
function doubtfulGames({ weeks }: LeagueState, { records, failed, doubled }: CountedGames): string[] {
  function faultOf(game: string): string | undefined {
    if (doubled.has(game)) return twice;
    if (failed.has(game)) return `fails its audit${records.has(game) ? '' : ', and is left out of the tables'}`;
    return records.has(game) ? undefined : 'is missing';
  }
  const doubtful = [...weeks].flatMap(([week, taken]) =>
    [...taken.games.values()].flatMap(({ game, number, lines }) => {
      const fault = faultOf(game);
      if (!fault) return [];
      const what = `game ${number} of week ${week}, of ${lines.map(({ name }) => name).join(', ')}`;
      return `Game ${game} counts as ${what}, but ${fault}.`;
    }),
  );
  const more = doubtful.length - mostNamed;
  return more > 0 ? [...doubtful.slice(0, mostNamed), `So many more are missing or fail: ${more}.`] : doubtful;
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
function statedFigures({ state: { rules }, games, bowlers }: Season): Set<string> {
  const warnings = new Set<string>();
  for (const { name, nights } of bowlers.values()) {
    for (const night of nights) {
      const { week, derived } = night;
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
