import fc from 'fast-check';
import type { LeagueCommand } from '../../../src/index.js';
import { rosters, weeks, type LeagueName, type Rulings } from './club.js';
import { league, number, other, pick, pins, plan, secretaryOf, signed, team, week, which } from './plan.js';
import type { Reading } from './reading.js';

/** A command to the league's own stream. */
function ruling<Given extends object>(
  title: string,
  given: { [Field in keyof Given]: fc.Arbitrary<Given[Field]> },
  commandOf: (given: Given, before: Reading[LeagueName]) => LeagueCommand | undefined,
  rule?: (rulings: Rulings, given: Given, before: Reading[LeagueName]) => void,
) {
  const withLeague = { league, ...given } as Parameters<typeof plan<Given & { league: LeagueName }>>[1];
  return plan<Given & { league: LeagueName }>(title, withLeague, (values, club, before) => {
    const { league } = values;
    const command = commandOf(values, before[league]);
    if (!command) return undefined;
    const { isStranger } = values as { isStranger?: boolean };
    const { token } = secretaryOf(club, isStranger ? other(league) : league);
    return {
      league,
      hasPreview: true,
      isRepeatable: true,
      isForbidden: isStranger,
      perform: (book, options) => book.leagues.send(league, command, { ...options, token, commandId: options.actor }),
      rule: rule && (rulings => rule(rulings, values, before[league])),
    };
  });
}

const perhaps = <Value>(value: fc.Arbitrary<Value>) => fc.option(value, { nil: undefined, freq: 2 });

const forfeit = ruling(
  'a forfeit',
  { week, team, game: perhaps(number) },
  ({ week, team, game }) => ({ type: 'ForfeitMatch', week, team, game, ...signed }),
  ({ forfeits }, { week, team, game }, { placed }) => {
    const afterwards = placed.some(it => it.week === week && it.team === team && it.number === (game ?? it.number));
    if (!forfeits.some(it => it.week === week && it.team === team && it.game === game))
      forfeits.push({ week, team, game, afterwards });
  },
);

/** The bowler's entry, under whichever name they have now. */
const entryOf = ({ bowlers }: Rulings, name: string) => bowlers.find(each => each.name.startsWith(name))!;

const stranger = fc.constantFrom('Quentin', 'Yolanda');

export const rulings = [
  forfeit,
  forfeit,
  ruling(
    'a match is reinstated',
    { week, team },
    ({ week, team }) => ({ type: 'ReinstateMatch', week, team, ...signed }),
    (all, { week, team }) => (all.forfeits = all.forfeits.filter(each => each.week !== week || each.team !== team)),
  ),
  ruling('a postponement', { week, team }, ({ week, team }) => ({ type: 'PostponeMatch', week, team, ...signed })),
  ruling(
    'an adjustment',
    { week, team, points: fc.constantFrom(-1, 0.5, 2), isStranger: fc.nat(4).map(chance => chance === 4) },
    ({ week, team, points }) => ({ type: 'AdjustPoints', week, team, points, ...signed }),
    ({ adjustments }, { week, team, points }) => adjustments.push({ week, team, points }),
  ),
  ruling(
    'an amendment of the rules',
    {
      fromWeek: week,
      rules: fc.constantFrom(
        { percentage: 0 },
        { percentage: 66.67 },
        { vacancyScore: 100 },
        { legalLineUp: 2 },
        { gamePoints: 2 },
        { tieBreak: 'head-to-head' as const },
      ),
    },
    ({ fromWeek, rules }) => ({ type: 'AmendRules', fromWeek, ...rules, ...signed }),
    ({ ruleChanges }, { fromWeek, rules }) => ruleChanges.push({ fromWeek, rules }),
  ),
  ruling(
    'a team quits',
    { team, fromWeek: week },
    ({ team, fromWeek }) => ({ type: 'WithdrawTeam', team, fromWeek, ...signed }),
    (all, { team, fromWeek }) => {
      all.withdrawals = [...all.withdrawals.filter(each => each.team !== team), { team, fromWeek }];
      all.forfeits = all.forfeits.filter(each => each.team !== team || each.week < fromWeek);
    },
  ),
  ruling(
    'a split',
    { week: fc.integer({ min: 2, max: weeks }) },
    ({ week }) => ({ type: 'SplitSeason', week, ...signed }),
    (all, { week }) => (all.splits = [...new Set([...all.splits, week])]),
  ),
  ruling(
    'a special last week',
    { round: fc.constantFrom('positionRound', 'rollOff') },
    // A forfeit goes with its match, and the simulation does not know which pairings will stay.
    ({ round }, { hasForfeitsIn }) =>
      hasForfeitsIn.includes(weeks) ? undefined : { type: 'ScheduleWeek', week: weeks, [round]: true, ...signed },
    (all, { round }) => (all.rollOffWeeks = round === 'rollOff' ? [weeks] : []),
  ),
  ruling(
    'an entering average',
    { team, position: fc.nat(1), average: pins, games: fc.constantFrom(0, 0, 60), isSigned: fc.boolean() },
    ({ team, position, average, games, isSigned }) => ({
      type: 'EnterBowler',
      bowler: rosters[team][position],
      average,
      games,
      ...(isSigned && signed),
    }),
    (all, { team, position, average, games }) =>
      Object.assign(entryOf(all, rosters[team][position]), { average, games }),
  ),
  ruling(
    'a rename',
    { team, position: fc.nat(1) },
    ({ team, position }) => ({
      type: 'RenameBowler',
      bowler: rosters[team][position],
      name: `${rosters[team][position]} Vale`,
      ...signed,
    }),
    (all, { team, position }) => (entryOf(all, rosters[team][position]).name = `${rosters[team][position]} Vale`),
  ),
  ruling('a merge', { team, stranger }, ({ team, stranger }, { table }) => {
    const find = (start: string) => table.bowlers.find(({ name }) => name.startsWith(start))?.name;
    const name = find(rosters[team][1]);
    return name && find(stranger) ? { type: 'RenameBowler', bowler: stranger, name, ...signed } : undefined;
  }),
  ruling('a merge is undone', { stranger }, ({ stranger }) => ({
    type: 'SeparateBowler',
    bowler: stranger,
    ...signed,
  })),
  ruling('a new draw', { firstWeek: week }, ({ firstWeek }, { hasForfeitsIn, table }) =>
    // The simulation does not know which pairings will stay, nor so which forfeits and rounds.
    hasForfeitsIn.some(week => week >= firstWeek) || table.schedule.some(({ round }) => round)
      ? undefined
      : { type: 'DrawSchedule', firstWeek, weeks: weeks + 1 - firstWeek },
  ),
  ruling('a namesake', { team }, ({ team }) => ({ type: 'EnterBowler', bowler: 'Zbigniew', team, namesake: true })),
  ruling('a substitute', {}, () => ({ type: 'EnterBowler', bowler: 'Zbigniew', team: null })),
  ruling('a release', { which }, ({ which }, { games }) => ({
    type: 'ReleaseGames',
    games: [pick(games, which) ?? 'none'],
    ...signed,
  })),
];
