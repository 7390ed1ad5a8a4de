// Audits of what the server holds. The page fetches the evidence and makes the report itself.
import type { Receipt } from '../../audit/report.js';
import { methods } from '../../client/routes.js';
import type { Recorded } from '../../domain/history.js';
import { hasCode } from '../../errors/scorebook-error.js';
import { parseObject } from '../../io/json.js';
import type { Input } from '../../runtime/input.js';
import { pathWith } from '../../runtime/wire.js';
import { tokenToRead } from '../browser/links.js';
import { client, request } from '../browser/server.js';
import type { Covered } from '../checker/audit-task.js';
import { inWorker, type Watching } from '../checker/in-worker.js';
import { keeper } from '../keeper/keeping.js';
import { formatReceipts } from '../receipts/saving.js';
import type { Audited, Question } from './use-audit.js';

/** Without a stream, it is whatever the question's receipts cover. */
interface Subject {
  readonly stream?: string;
  /** The name of the league whose stream it is. */
  readonly league?: string;
}

const longestOpener = 100_000;

/** The server's evidence is held against the question's receipts, and those that this browser kept. */
export async function auditServed(
  { stream, league }: Subject,
  { claims, key, ...question }: Question,
  watching: Watching,
): Promise<Audited> {
  // A receipt that was kept after the evidence was fetched would make a game in play seem cut short.
  const joint = stream === undefined || league !== undefined ? undefined : await receiptWithMembers(stream);
  const kept =
    (stream === undefined ? '' : await keptReceipts(stream, league !== undefined)) +
    formatReceipts(joint ? [joint] : []);
  const given = question.receipt ? await inWorker('coveredBy', { receipts: question.receipt }, watching) : [];
  // What a receipt of another subject covers is not fetched, which makes it a finding.
  const covered = given.filter(({ games }) => stream === undefined || games.includes(stream));
  if (joint?.members) covered.push({ league: undefined, games: joint.members.map(({ game }) => game) });
  const leagues = new Set(league === undefined ? covered.flatMap(each => each.league ?? []) : [league]);
  const files = await fetchEach(leagues, watching, name =>
    name === league ? leagueEvidence(name) : leagueEvidence(name).catch(unlessWithheld),
  );
  const served = await fetchEach(league === undefined ? gamesOutsideLeagues(covered, stream) : [], watching, game => {
    const evidence = ownHistory('evidence', game);
    return game === stream ? evidence : evidence.catch(unlessWithheld);
  });
  const earlier = (await Promise.all(Array.from(served.values(), predecessorOf))).flat();
  const predecessors = await fetchEach(
    earlier.filter(game => !served.has(game)),
    watching,
    game => ownHistory('export', game).catch(unlessWithheld),
  );

  const file = files.size > 0 ? new Blob([...files.values()]) : undefined;
  const ownKey = keeper.trustedKey.value ?? (await client.publicKey());
  const task = { file, served, predecessors, claims, claimsOn: stream, receipt: question.receipt, kept, key, ownKey };
  const report = await inWorker('audit', task, watching);
  if (stream !== undefined && !report.games.some(audit => audit.game === stream))
    throw new Error('The server sent the evidence of something else.');
  return { ...report, trustedKey: key ?? ownKey, evidence: served.get(stream ?? '') };
}

async function keptReceipts(stream: string, isLeague: boolean): Promise<string> {
  await keeper.settled(stream);
  const joint = isLeague ? (await keeper.copyOf(stream))?.receipt : undefined;
  return formatReceipts([keeper.shelf.get(stream)?.receipt, joint].filter(receipt => receipt !== undefined));
}

/** The client's own methods give text, and to decode a long history here would freeze the page. */
async function download(method: string, input: Input, asking?: Parameters<typeof request>[1]): Promise<Blob> {
  const [, pattern = ''] = methods[method]?.http?.route.split(' ') ?? [];
  const { bytes } = await request(pathWith(pattern, input), asking);
  return new Blob([bytes]);
}

function ownHistory(method: 'evidence' | 'export', game: string): Promise<Blob> {
  return download(method, { game }, { token: tokenToRead(game), query: [['members', 'false']] });
}

/** The page lacks the rules that name a game's members, and so takes them from its receipt, if it can have one. */
async function receiptWithMembers(game: string): Promise<Receipt | undefined> {
  const receipt = await client.receipt(game, { token: tokenToRead(game) }).catch(() => undefined);
  return receipt?.members ? receipt : undefined;
}

/** A league that has lost a game has no receipt to give. Its histories then show what is missing. */
function leagueEvidence(name: string): Promise<Blob> {
  return download('leagues.evidence', { name }).catch((error: unknown) => {
    if (hasCode(error, 'game.unknown', 'history.damaged')) return download('leagues.export', { name });
    throw error;
  });
}

/** A league's evidence has its games in it. */
function gamesOutsideLeagues(covered: readonly Covered[], first: string | undefined): string[] {
  const inLeagues = new Set(covered.flatMap(({ league, games }) => (league === undefined ? [] : games)));
  const all = new Set([...(first === undefined ? [] : [first]), ...covered.flatMap(({ games }) => games)]);
  return [...all].filter(game => !inLeagues.has(game));
}

/** One at a time, since a server limits each reader's downloads. */
async function fetchEach(
  games: Iterable<string>,
  { signal }: Watching,
  fetchOne: (game: string) => Promise<Blob | undefined>,
): Promise<Map<string, Blob>> {
  const found = new Map<string, Blob>();
  for (const game of games) {
    signal?.throwIfAborted();
    const file = await fetchOne(game);
    if (file?.size) found.set(game, file);
  }
  return found;
}

/** The audit names what the server does not have, or does not show to this reader. */
function unlessWithheld(error: unknown): undefined {
  const codes = ['game.unknown', 'league.unknown', 'game.hidden', 'access.forbidden', 'access.token-needed'];
  if (hasCode(error, ...codes)) return undefined;
  throw error;
}

async function predecessorOf(history: Blob): Promise<string[]> {
  const [line = ''] = (await history.slice(0, longestOpener).text()).split('\n', 1);
  const first: Partial<Recorded> | undefined = parseObject(line);
  const game: unknown = first?.command?.follows?.game;
  return typeof game === 'string' ? [game] : [];
}
