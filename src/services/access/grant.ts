import { keyOf } from '../../domain/league/state.js';
import { leagueStream } from '../../history/league-stream.js';

/** A right that was given to someone, and can be ended. Every token belongs to one. */
export interface Grant {
  readonly id: string;
  readonly role: 'operator' | 'member' | 'secretary' | 'lane' | 'host' | 'player';
  /** Who or what has it. A history records it as the actor of their commands. */
  readonly label: string;
  /** The scope of a secretary or a lane: the league's name, and for a lane its match. */
  readonly league?: string | undefined;
  readonly week?: number | undefined;
  readonly team?: string | undefined;
  /** The scope of a host or a player. */
  readonly game?: string | undefined;
  /** Null for one that came with the store, its league or its game. */
  readonly createdAt: string | null;
  readonly createdBy: string | null;
  readonly expiresAt: string | null;
}

export interface StoredGrant extends Grant {
  /** The grant with which this one ends. */
  readonly parent?: string | undefined;
  /** It takes the place of a built-in grant that was revoked, and so is handed out where that one was. */
  readonly isUsual?: boolean | undefined;
  /** Stands for the request that made it, so that a repeat makes no second. */
  readonly request?: string | undefined;
  readonly revokedAt?: string | undefined;
}

/**
 * All that a store keeps about access. The store, each league and each game come with built-in grants, which are not
 * stored: only their revoking is. That spares each new game a second write, and keeps the tokens of old releases good.
 */
export interface AccessRecord {
  readonly v: 1;
  readonly grants: readonly StoredGrant[];
  /** How often each built-in grant has been revoked, by its id. */
  readonly revoked: Readonly<Record<string, number>>;
  /** How often all grants have been. */
  readonly allRevoked: number;
}

export const emptyRecord: AccessRecord = { v: 1, grants: [], revoked: {}, allRevoked: 0 };

const undated = { createdAt: null, createdBy: null, expiresAt: null };

/** The grants that come with a store, a league or a game. Their ids say what they are. */
export const builtIn = {
  operator: (): Grant => ({ id: 'operator', role: 'operator', label: 'The first operator link', ...undated }),
  secretary: (league: string, id = leagueStream(league)): Grant => ({
    id,
    role: 'secretary',
    label: 'The first secretary link',
    league,
    ...undated,
  }),
  /** All of a week's lane links from before there were grants. */
  oldLanes: (league: string, week: number, team?: string): Grant => ({
    id: `${leagueStream(league)}-week-${week}`,
    role: 'lane',
    label: laneLabel(week, team),
    league,
    week,
    team,
    ...undated,
  }),
  host: (game: string): Grant => ({ id: game, role: 'host', label: "The host's link", game, ...undated }),
  player: (game: string, seat: number, label = `Seat ${seat}`): Grant => ({
    id: `${game}-seat-${seat}`,
    role: 'player',
    label,
    game,
    ...undated,
  }),
};

export function laneLabel(week: number, team: string | undefined): string {
  return `Lane link, week ${week}${team === undefined ? '' : `, ${team}`}`;
}

export function timesRevoked({ revoked, allRevoked }: AccessRecord, id: string): readonly [all: number, own: number] {
  return [allRevoked, Object.hasOwn(revoked, id) ? (revoked[id] ?? 0) : 0];
}

/** Why a stored or built-in grant gives no right any more, if it does not. */
export function whyEnded(record: AccessRecord, grant: StoredGrant, now: number): string | undefined {
  if (grant.createdAt === null) {
    // A league's first secretary is taken to have given out its built-in lane links.
    const ids = [grant.id, ...(grant.role === 'lane' ? [leagueStream(grant.league ?? '')] : [])];
    return ids.some(id => timesRevoked(record, id).some(Boolean)) ? 'was revoked' : undefined;
  }
  if (grant.revokedAt) return `was revoked on ${grant.revokedAt.slice(0, 10)}`;
  if (grant.expiresAt !== null && Date.parse(grant.expiresAt) <= now)
    return `expired on ${grant.expiresAt.slice(0, 10)}`;
  return undefined;
}

export function isOfLeague({ league }: Pick<Grant, 'league'>, name: string): boolean {
  return league !== undefined && keyOf(league) === keyOf(name);
}

export function isOfMatch(
  grant: Pick<Grant, 'role' | 'league' | 'week' | 'team'>,
  league: string,
  week: number | undefined,
  team: string | undefined,
): boolean {
  const isTheirs = team !== undefined && grant.team !== undefined && keyOf(team) === keyOf(grant.team);
  return grant.role === 'lane' && isOfLeague(grant, league) && grant.week === week && isTheirs;
}

/** What a caller is shown of a stored grant. */
export function publicPart({ id, role, label, league, week, team, game, ...dates }: StoredGrant): Grant {
  const { createdAt, createdBy, expiresAt } = dates;
  return { id, role, label, league, week, team, game, createdAt, createdBy, expiresAt };
}
