import { categoryOf } from '../../history/streams.js';
import type { LeagueOutcome } from '../../services/leagues/service.js';
import { nameOf } from '../../projections/league/changes.js';
import { comingAfter } from '../../projections/league/coming.js';
import { highKinds } from '../../projections/league/highs.js';
import { gameTotals } from '../../projections/league/matches.js';
import { forfeitsInWords, roundInWords, segmentInWords, winnersInWords } from '../../projections/league/sentences.js';
import type { BowlerRecord, BowlerRow, CountedLine, Highs, LeagueAmendment } from '../../projections/league/view.js';
import type { LeagueChange, LeagueSummary, LeagueTable, MatchResult } from '../../projections/league/view.js';
import type { ScheduledMatch, ScheduledWeek, Segment, Side, TeamRow } from '../../projections/league/view.js';
import { hostInLeague, sentBy } from '../../projections/senders.js';
import { moment, paragraphs, table, wrap } from './layout.js';
import type { Style } from './style.js';

const align = 'right';

export function drawLeagues({ leagues }: { leagues: readonly LeagueSummary[] }, style: Style): string[] {
  if (leagues.length === 0) return ['No leagues. "scorebook league start NAME" starts one.'];
  const rows = table<LeagueSummary>(
    leagues.filter(({ problem }) => problem === undefined),
    [
      { heading: 'League', cell: ({ name }) => name },
      { heading: 'Teams', cell: ({ teams }) => teams, align },
      { heading: 'Week', cell: ({ week }) => week, align },
    ],
    style,
  );
  return paragraphs(
    rows,
    leagues.flatMap(({ name, problem }) => (problem === undefined ? [] : `${name}: ${problem}`)),
  );
}

/** The weekly sheet. */
export function drawLeague(league: LeagueTable, style: Style): string[] {
  const { name, week, teams, bowlers, segments, champion, schedule, adjustments, highs } = league;
  const section = (title: string, lines: readonly string[]): string[] =>
    lines.length > 0 ? [style.paint('bold', title), ...lines] : [];
  const { next, postponed } = comingAfter(league);
  const { round = null } = schedule.find(each => each.week === week) ?? {};
  const isSplit = segments.length > 1;
  const standings = drawStandings(teams, style);
  return paragraphs(
    [style.paint('bold', `${name}, ${week === 0 ? 'before the first week' : `after week ${week}`}`)],
    teams.length + bowlers.length === 0 ? ['It has no teams or bowlers yet.'] : [],
    champion === null ? [] : [style.paint('bold', `Champion: ${champion}`)],
    ...(isSplit ? segments : []).map(({ fromWeek, teams: rows }, index) =>
      section(
        [segmentInWords(segments, index), winnersInWords(league, index) ?? []].flat().join('. '),
        fromWeek > Math.max(1, week) ? ['Points start again.'] : drawSegment(rows, style),
      ),
    ),
    isSplit ? section('The whole season', standings) : standings,
    section(
      `Results of week ${week}${round ? `, the ${roundInWords({ round, provisional: false })}` : ''}, with handicap`,
      drawResults(league, style),
    ),
    section(
      'Adjusted points',
      adjustments.map(
        it =>
          `Week ${it.week}, ${it.team}: ${it.points > 0 ? '+' : ''}${it.points}, by ${it.by}: ${it.reason}${it.sender ? ` [${sentBy(it.sender, it.actor, hostInLeague('league'))}]` : ''}`,
      ),
    ),
    section(
      'Still to be bowled',
      postponed.flatMap(it =>
        it.matches.map(match => `Week ${it.week}, ${match.teams.join(' against ')}: ${remarkOn(match)}`),
      ),
    ),
    ...next.map(each => drawWeek(each, style)),
    table<BowlerRow>(
      bowlers,
      [
        { heading: 'Bowler', cell: bowler => bowler.name },
        { heading: 'Team', cell: bowler => bowler.team },
        { heading: 'Games', cell: bowler => bowler.games, align },
        { heading: 'Pins', cell: bowler => bowler.pins, align },
        { heading: 'Average', cell: bowler => bowler.average, align },
        { heading: 'Handicap', cell: bowler => bowler.handicap, align },
        { heading: 'High', cell: bowler => bowler.highGame, align },
        { heading: 'Series', cell: bowler => bowler.highSeries, align },
      ],
      style,
    ),
    section('High scores of bowlers', drawHighs(highs.bowlers, style)),
    section('High scores of teams', drawHighs(highs.teams, style)),
  );
}

function drawStandings(teams: readonly TeamRow[], style: Style): string[] {
  const unearned = { heading: 'Unearned', cell: (team: TeamRow) => team.pointsUnearned, align } as const;
  return table<TeamRow>(
    teams,
    [
      { heading: 'Place', cell: team => team.rank, align },
      { heading: 'Team', cell: team => team.name + (team.withdrawnFrom ? ' (withdrawn)' : '') },
      { heading: 'Won', cell: team => team.points, align },
      { heading: 'Lost', cell: team => team.pointsLost, align },
      ...(teams.some(team => team.pointsUnearned > 0) ? [unearned] : []),
      { heading: 'Pins', cell: team => team.pins, align },
      { heading: 'With handicap', cell: team => team.pinsWithHandicap, align },
    ],
    style,
  );
}

function drawSegment(teams: Segment['teams'], style: Style): string[] {
  return table<Segment['teams'][number]>(
    teams,
    [
      { heading: 'Place', cell: team => team.rank, align },
      { heading: 'Team', cell: team => team.name },
      { heading: 'Won', cell: team => team.points, align },
    ],
    style,
  );
}

function drawResults({ matches, rules }: LeagueTable, style: Style): string[] {
  const rows = matches.flatMap(match =>
    match.sides.map(side => ({ match, side, totals: gameTotals(rules, side.lines) })),
  );
  return table<(typeof rows)[number]>(
    rows,
    [
      { heading: 'Team', cell: ({ side }) => side.team },
      { heading: 'Against', cell: ({ match, side }) => match.teams.find(team => team !== side.team) ?? 'bye' },
      ...Array.from({ length: rules.games }, (_, index) => ({
        heading: `Game ${index + 1}`,
        cell: ({ totals }: (typeof rows)[number]) => totals[index],
        align: 'right' as const,
      })),
      { heading: 'Total', cell: ({ side }) => (side.lines.length > 0 ? side.pinsWithHandicap : null), align },
      { heading: 'Points', cell: ({ side }) => side.points, align },
      { heading: '', cell: ({ match, side }) => remarkOn(match, side.team) },
    ],
    style,
  ).filter(() => rows.length > 0);
}

function remarkOn(match: ScheduledMatch, team?: string): string {
  const { status, forfeited, forfeits, postponedUntil } = match;
  if (team === undefined && forfeits.length > 0) return forfeitsInWords(match);
  if (team !== undefined && forfeited.includes(team)) return 'forfeited';
  const games = forfeits.filter(each => each.team === team).map(({ game }) => `game ${game}`);
  if (games.length > 0) return `forfeited ${games.join(' and ')}`;
  if (status === 'postponed') return postponedUntil ? `postponed until ${postponedUntil}` : 'postponed';
  return status === 'playing' ? 'not finished' : '';
}

function drawHighs(highs: Highs, { columns }: Style): string[] {
  return highKinds.flatMap(([kind, words]) => {
    const best = highs[kind].map(({ name, score }) => `${name} ${score}`);
    return best.length > 0 ? wrap(`${words.replace(/^./, it => it.toUpperCase())}: ${best.join(', ')}`, columns) : [];
  });
}

export function drawSchedule({ schedule }: Pick<LeagueTable, 'schedule'>, style: Style): string[] {
  return schedule.length > 0 ? paragraphs(...schedule.map(week => drawWeek(week, style))) : ['There is no schedule.'];
}

function drawWeek({ week, date, matches, ...round }: ScheduledWeek, style: Style): string[] {
  return [
    style.paint('bold', [`Week ${week}`, date, roundInWords(round)].filter(Boolean).join(', ')),
    ...table<ScheduledMatch>(
      matches,
      [
        { heading: 'Lanes', cell: ({ lanes }) => lanes },
        { heading: 'Team', cell: ({ teams }) => teams[0] },
        { heading: 'Against', cell: ({ teams }) => teams[1] ?? (round.round === 'roll-off' ? 'the others' : 'bye') },
        { heading: '', cell: match => remarkOn(match) },
      ],
      style,
    ),
  ];
}

/** Each point with its totals, and each total with its games. */
export function drawMatch(match: MatchResult, style: Style): string[] {
  const { week, teams, contests, sides } = match;
  const drawSide = ({ team, points, lines }: Side): string[] => [
    style.paint('bold', `${team}: ${points} ${points === 1 ? 'point' : 'points'}`),
    ...drawLines(lines, style),
  ];
  const title = `Week ${week}: ${teams.join(' against ')}${teams.length === 1 ? ', with a bye' : ''}`;
  return paragraphs(
    [style.paint('bold', title), remarkOn(match)].filter(line => line !== ''),
    contests.map(it => {
      const name = nameOf(it).replace(/^./, first => first.toUpperCase());
      return `${name}${it.settled ? '' : ', so far'}: ${it.explanation}`;
    }),
    ...sides.map(drawSide),
  );
}

/** Each handicap with its formula, and each average with the games behind it. */
export function drawBowler({ name, formerNames, nights, next }: BowlerRecord, style: Style): string[] {
  const working = ({ explanation }: BowlerRecord['next']): string[] => [
    `  Average: ${explanation.average}`,
    `  Handicap: ${explanation.handicap}`,
  ];
  return paragraphs(
    [style.paint('bold', name) + (formerNames.length > 0 ? `, also entered as ${formerNames.join(', ')}` : '')],
    ...nights.map(night => [
      style.paint('bold', `Week ${night.week}`),
      ...working(night),
      ...drawLines(night.lines, style),
    ]),
    [style.paint('bold', 'Next'), ...working(next)],
  );
}

function drawLines(lines: readonly CountedLine[], style: Style): string[] {
  return table<CountedLine>(
    lines,
    [
      { heading: 'Game', cell: line => line.number, align },
      { heading: 'Bowler', cell: line => line.bowler ?? line.line },
      { heading: 'Score', cell: line => line.score, align },
      { heading: 'Handicap', cell: line => line.handicap, align },
      { heading: 'Replay', cell: line => line.game },
      {
        heading: '',
        cell: line => line.explanation ?? (line.forfeited ? 'forfeited' : line.finished ? '' : 'not finished'),
      },
    ],
    style,
  ).map(line => `  ${line}`);
}

function drawChanges(changes: readonly LeagueChange[]): string[] {
  return changes.map(({ sentence }) => sentence);
}

export function drawOutcome({ changes, warnings }: LeagueOutcome, style: Style): string[] {
  return [...drawChanges(changes), ...warnings.map(warning => `${style.paint('yellow', 'warning')}: ${warning}`)];
}

export function drawAmendment(amendment: LeagueAmendment & { changes: readonly LeagueChange[] }): string[] {
  const { at, sentence, sender, actor, stream, changes } = amendment;
  const where = categoryOf(stream) === 'game' ? `, game ${stream}` : '';
  return [
    `${moment(at)} UTC${where}: ${sentence}${sender ? ` [${sentBy(sender, actor, hostInLeague(categoryOf(stream)))}]` : ''}`,
    ...drawChanges(changes).map(line => `  ${line}`),
  ];
}
