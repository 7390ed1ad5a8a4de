// Who may act in a league, and who may give and end grants.
import { gamesOf } from '../../domain/league/state.js';
import type { Credentials } from '../../runtime/operation.js';
import type { LaneGame } from '../../services/leagues/lanes.js';
import { LeagueReader } from '../../services/leagues/reader.js';
import { isOfLeague, isOfMatch, type Grant } from '../../services/access/grant.js';
import { Grants } from '../../services/access/grants.js';
import { Holders, type About, type Holder } from './holders.js';
import { requireOwnBowlers, requireOwnMatch, type WithCommand } from './lane-limits.js';
import { pick, rule, type InGame, type InLeague } from './rules.js';

type Match = Pick<About, 'week' | 'team'>;

const withLeagues = { holders: Holders, leagues: LeagueReader };
const secretaryOrLane = "The secretary, the operator or that match's lane";

export const secretary = rule(
  'The secretary or the operator',
  { holders: Holders },
  ({ name }: InLeague, credentials, { holders }) => asOfficial(holders, credentials, { league: name }),
);

export const secretaryOrHost = rule(
  "The secretary, the operator or the game's host",
  withLeagues,
  async ({ name, game, command, answers }: InLeague & InGame & WithCommand, credentials, needs) => {
    const holder = await asOfficial(needs.holders, credentials, { league: name, game }, ({ role }) => role === 'host');
    await requireOwnMatch(needs.leagues, holder, game, command, answers);
    return holder;
  },
);

export const secretaryOrThatLane = rule(
  secretaryOrLane,
  withLeagues,
  ({ name, week, team }: InLeague & Match, credentials, { holders }) =>
    asOfficialOrLane(holders, credentials, name, { week, team }),
);

export const secretaryOrOwnLane = rule(
  secretaryOrLane,
  withLeagues,
  async (
    { name, lanes, answers }: InLeague & Pick<WithCommand, 'answers'> & { readonly lanes: LaneGame },
    credentials,
    { holders, leagues },
  ) => {
    const holder = await asOfficialOrLane(holders, credentials, name, lanes);
    await requireOwnBowlers(leagues, holder, lanes.lines?.flatMap(({ bowler }) => bowler ?? []) ?? [], answers);
    return holder;
  },
);

const inTheirLeague = 'The operator, or a secretary within their league';

export const makerOfGrant = rule(
  inTheirLeague,
  { holders: Holders },
  ({ grant }: { readonly grant: Pick<Grant, 'role' | 'league'> }, credentials, { holders }) =>
    asOfficial(holders, credentials, { league: grant.role === 'secretary' ? grant.league : undefined }),
);

export const keeperOfGrants = rule(
  inTheirLeague,
  { holders: Holders },
  async ({ league, game }: Pick<Grant, 'league' | 'game'>, credentials, { holders }) => {
    if (game !== undefined) return asOfficial(holders, credentials, {});
    if (league !== undefined) return asOfficial(holders, credentials, { league });
    const isOfOwnLeague = (holder: Holder): boolean => isOfficialOf(holder, holder.scope.league);
    const holder = await asOfficial(holders, credentials, { anyLeague: true }, isOfOwnLeague);
    return { ...holder, league: holder.role === 'secretary' ? holder.scope.league : undefined };
  },
);

export const keeperOfThatGrant = rule(
  inTheirLeague,
  { holders: Holders, grants: Grants, leagues: LeagueReader },
  async ({ id }: { readonly id: string }, credentials, { holders, grants, leagues }) => {
    const found = await holders.of(credentials, { anyLeague: true });
    const stored = (await grants.read()).grants.find(grant => grant.id === id);
    const league = stored?.league ?? (await leagues.nameOf(id).catch(() => undefined));
    return pick(found, holder => isOfficialOf(holder, league), credentials, needsOfficial(undefined));
  },
);

/** A lane's link would outlive its week if it could have its game's replaced. */
export const keeperOfGame = rule(
  "The operator, the game's host, or the secretary of a league in which it counts",
  withLeagues,
  async ({ game }: InGame, credentials, { holders, leagues }) => {
    const found = await holders.of(credentials, { game, anyLeague: true });
    for (const holder of found.filter(({ role }) => role === 'secretary')) {
      if (gamesOf((await leagues.head(holder.scope.league ?? '')).state).includes(game)) return holder;
    }
    const mayReplace = ({ role, scope }: Holder): boolean =>
      role === 'operator' || (role === 'host' && scope.role !== 'lane');
    return pick(found, mayReplace, credentials, "This needs the host's own token, or an official's.");
  },
);

function asOfficialOrLane(
  holders: Holders,
  credentials: Credentials,
  league: string,
  { week, team }: Match,
): Promise<Holder> {
  const isThatLane = ({ role, scope }: Holder): boolean => role === 'lane' && isOfMatch(scope, league, week, team);
  return asOfficial(holders, credentials, { league, week, team }, isThatLane);
}

async function asOfficial(
  holders: Holders,
  credentials: Credentials,
  about: About,
  isOtherwiseAllowed: (holder: Holder) => boolean = () => false,
): Promise<Holder> {
  const found = await holders.of(credentials, about);
  const official = found.find(holder => isOfficialOf(holder, about.league));
  return official ?? pick(found, isOtherwiseAllowed, credentials, needsOfficial(about.league));
}

function isOfficialOf({ role, scope }: Holder, league: string | undefined): boolean {
  return role === 'operator' || (role === 'secretary' && league !== undefined && isOfLeague(scope, league));
}

function needsOfficial(league: string | undefined): string {
  return league === undefined
    ? "This needs the operator's token, or for a league's own grants that of its secretary."
    : `This needs the token of the secretary of ${league}.`;
}
