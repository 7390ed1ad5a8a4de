// Holds a server's word against what this browser has kept. It runs in the audit's worker.
import { signedReceipt } from '../../audit/receipt.js';
import type { JointReceipt, Pin, Receipt } from '../../audit/report.js';
import { leadsTo, signedReceiptOf } from '../../audit/update.js';
import { departureFromScores, departureOf, type Departure } from '../../audit/versions.js';
import { baseOf, Http } from '../../client/http.js';
import { parseObject } from '../../io/json.js';
import { connect, type Client } from '../../client/index.js';
import { updatesFrom } from '../../client/updates.js';
import type { BowlingSettings } from '../../domain/bowling/settings.js';
import { hasCode, messageOf } from '../../errors/scorebook-error.js';
import { builtIn } from '../../games/stream-types.js';
import { holdsReceipt } from '../../history/evidence.js';
import type { Page } from '../../history/line.js';
import { mostEvents, type Copy } from './copy.js';

export interface Task {
  readonly origin: string;
  readonly token?: string | undefined;
  /** A game, or a league's own stream. */
  readonly game: string;
  /** The league's name, if it is one. */
  readonly league?: string | undefined;
  readonly kept: Receipt | undefined;
  readonly copy?: Copy | undefined;
  /** Whether to check the whole history, or only that what is new follows on from what is kept. */
  readonly whole: boolean;
  /**
   * Whether to take the word of a server that has run without a break that its new receipt follows on. To send every
   * event of a match to everyone who watches it would slow the play.
   */
  readonly brief?: boolean;
}

export interface Result {
  /** What the server has lost or changed. */
  readonly departures?: readonly Departure[];
  /** Why the game could not be checked, or not to its end. */
  readonly failure?: string;
  /** The server's receipt, if it is truly signed and vouches for all that the kept one does. */
  readonly latest?: Receipt;
  /** The histories that lead to it, if they were fetched. */
  readonly copy?: Copy;
}

const unsigned = 'The server gave no valid receipt for the game as it stands.';

/** Unless brief, it believes no hash that it has not computed. */
export async function examine(task: Task): Promise<Result> {
  const server = connect(task.origin, { token: task.token });
  try {
    return await (task.league === undefined ? examineGame(server, task) : examineLeague(server, task, task.league));
  } catch (error) {
    return { failure: messageOf(error) };
  }
}

async function examineGame(server: Client, task: Task): Promise<Result> {
  const { game, kept, whole, brief } = task;
  if (brief && !whole) {
    const { lines, offered } = await fetchEvidence(server, game, kept ?? { revision: Number.MAX_SAFE_INTEGER });
    const isVouched = offered && (!kept || (lines.length === 0 && offered.revision > kept.revision));
    if (isVouched || (offered && leadsTo(offered, kept, lines))) return { latest: offered };
    return kept ? examineGame(server, { ...task, whole: true }) : { failure: unsigned };
  }

  const held = kept ? (task.copy?.histories.get(game)?.slice(0, kept.revision + 1) ?? []) : [];
  const start = whole ? [] : held;
  const end = parseObject(start.at(-1) ?? '') as Pin | undefined;
  const { lines, offered } = await fetchEvidence(server, game, { revision: start.length - 1 });
  const isKept = !kept || leadsTo(kept, end, lines);
  if (isKept && offered && offered.revision >= (kept?.revision ?? 0) && leadsTo(offered, end, lines)) {
    const history = [...start, ...lines].slice(0, offered.revision + 1);
    return { latest: offered, copy: { histories: new Map(history.length <= mostEvents ? [[game, history]] : []) } };
  }
  if (start.length > 0) return examineGame(server, { ...task, whole: true });
  return isKept ? { failure: unsigned } : { departures: [departureFrom(kept, held, lines)] };
}

/** A league's own history is kept as a game's is. Its games are kept under the league's one receipt for them all. */
async function examineLeague(server: Client, task: Task, name: string): Promise<Result> {
  // A league that has lost a game cannot be signed, and that is when the check matters most.
  const offered = await server.leagues.receipt(name).then(signedReceipt, (error: unknown) => {
    if (hasCode(error, 'league.unknown', 'game.unknown', 'history.damaged')) return undefined;
    throw error;
  });
  const joint = offered && 'games' in offered && offered.games[0]?.game === task.game ? offered : undefined;
  const own = await examineGame(server, task);

  const held = task.copy?.histories ?? new Map<string, Page>();
  const [was, now] = [gamesOf(task.kept && task.copy?.receipt), gamesOf(joint)];
  const keeping = latestOf(now, mostEvents);
  const moved = [...was.values()].filter(pin => now.get(pin.game)?.hash !== pin.hash);
  const lacking = keeping.filter(pin => !isAt(pin, held.get(pin.game)));
  const fetched = await fetchHistories(task, [...moved, ...lacking]);

  const departures = [...(own.departures ?? [])];
  for (const pin of moved) {
    const lines = fetched.get(pin.game);
    if (lines && !leadsTo(pin, undefined, lines))
      departures.push(placed(departureFrom(pin, held.get(pin.game), lines), held.get(pin.game) ?? lines));
  }
  if (departures.length > 0) return { departures };

  const isSound = (pin: Pin): boolean => {
    const lines = fetched.get(pin.game);
    return !lines || (leadsTo(pin, undefined, lines) && pin.revision >= (was.get(pin.game)?.revision ?? 0));
  };
  if (!joint || !own.copy || joint.key !== own.latest?.key || ![...now.values()].every(isSound))
    return { failure: own.failure ?? 'The server gave no valid receipt for the league as it stands.' };
  const histories = new Map(own.copy.histories);
  for (const { game, revision } of keeping) {
    const lines = fetched.get(game) ?? held.get(game);
    if (lines) histories.set(game, lines.slice(0, revision + 1));
  }
  return { latest: own.latest, copy: { receipt: joint, histories } };
}

/** With a `hash`, a server that has seen the game grow from it leaves the lines out. */
async function fetchEvidence(
  server: Client,
  game: string,
  { revision: after, hash: signed }: Pick<Pin, 'revision'> & Partial<Pin>,
): Promise<{ lines: string[]; offered: Receipt | undefined }> {
  const text = await server.evidence(game, { after, signed, members: false }).catch((error: unknown) => {
    if (hasCode(error, 'game.unknown')) return undefined;
    throw error;
  });
  const lines = text?.split('\n').filter(Boolean) ?? [];
  // A guest network's sign-in page, say.
  if (text !== undefined && after < 0 && !lines.some(parseObject)) throw new Error('What came back is not a history.');
  const offered = holdsReceipt(lines.at(-1) ?? '') ? signedReceiptOf(game, lines.pop()) : undefined;
  return { lines, offered };
}

/** A game that the operator has hidden is left out, since nothing can be said of it. */
async function fetchHistories({ origin, token }: Task, pins: readonly Pin[]): Promise<Map<string, Page>> {
  const wanted = [...new Set(pins.map(({ game }) => game))].map(game => ({ game, after: -1 }));
  const histories = new Map<string, Page>();
  for await (const updates of updatesFrom(new Http(baseOf(origin)), token, wanted, { sign: false }))
    for (const { game, lines, hidden } of updates) if (!hidden) histories.set(game, lines);
  return histories;
}

function departureFrom(pin: Pin, held: Page | undefined, present: Page): Departure {
  const told = held && isAt(pin, held) ? departureOf(builtIn, pin.game, held, present) : undefined;
  return told ?? departureFromScores(builtIn, pin, present);
}

/** Says which of a league's games it is. */
function placed(departure: Departure, [opening = '']: Page): Departure {
  const { week, gameNumber } = (parseObject(opening) as { data?: Partial<BowlingSettings> } | undefined)?.data ?? {};
  const place = week ? `Week ${week}${gameNumber ? `, game ${gameNumber}` : ''}. ` : '';
  return { ...departure, summary: place + departure.summary };
}

function isAt({ revision, hash }: Pin, lines: Page | undefined): boolean {
  return lines?.[revision]?.includes(hash) ?? false;
}

function gamesOf(receipt: JointReceipt | undefined): ReadonlyMap<string, Pin> {
  return new Map(receipt?.games.slice(1).map(pin => [pin.game, pin]));
}

/** The last of a league's games, as many as have this many events together. */
function latestOf(games: ReadonlyMap<string, Pin>, events: number): Pin[] {
  let left = events;
  return [...games.values()]
    .reverse()
    .filter(({ revision }) => (left -= revision + 1) >= 0)
    .reverse();
}
