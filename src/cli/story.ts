import type { Recorded } from '../domain/history.js';
import { ScorebookError } from '../errors/scorebook-error.js';
import { enclosuresOf } from '../history/evidence.js';
import { isHistory, type FiledHistory } from '../history/file.js';
import { categoryOf, gamesAmong } from '../history/streams.js';
import type { Input } from '../io/source.js';
import { advance, type Snapshot } from '../projections/project.js';
import type { Projection } from '../projections/projection.js';
import { wrongUsage } from './failures.js';
import { namesFile, type Session } from './session.js';

export interface Step {
  readonly event: Recorded;
  readonly before: Snapshot | undefined;
  readonly after: Snapshot;
}

/** A game from a store or a file, an event at a time. */
export interface Story {
  readonly steps: AsyncIterable<Step>;
  /** Why it stops early. The steps hold only what comes before the flaw. */
  readonly flaw?: ScorebookError;
}

/** `chosen` picks one game from a file that holds several. */
export async function openStory(session: Session, subject: string, chosen?: string): Promise<Story> {
  const types = await session.games();
  const games = gamesAmong(types);
  if (!namesFile(subject)) {
    const { book, game } = await session.find(subject);
    if (session.isRemote) return { steps: stepsOf(games, [await book.history(game)]) };
    const { GameQueries } = await import('../services/games/game-queries.js');
    return { steps: stepsOf(games, (await session.openStore()).get(GameQueries).history(game)) };
  }

  const [{ prove }, { parseInquiry }, { checkReceiptClaims }] = await Promise.all([
    import('../audit/history.js'),
    import('../services/proof/auditing.js'),
    import('../audit/receipt-check.js'),
  ]);
  const input = await session.input(subject);
  const { game, lines, isContradicted } = await chooseHistory(input, chosen);
  const proof = await prove(types, { game, pages: [lines] });
  const { sound, findings } = proof;
  const [first] = findings.toSorted((a, b) => (a.revision ?? 0) - (b.revision ?? 0));
  const shown =
    sound.length > 0 ? `can be trusted only up to revision ${sound.length - 1}` : 'cannot be trusted at all';
  const { receiptClaims } = parseInquiry({}, (await enclosuresOf(input)).receipts);
  const [broken] = checkReceiptClaims(game, proof, receiptClaims.get(game) ?? []).findings;
  const why = first
    ? `${input.name} ${shown}, because it fails the ${first.check} check. ${first.message} ${first.detail}`
    : broken && `${input.name} cannot be trusted, because it fails a receipt that came with it. ${broken.message}`;
  const twice = isContradicted && `${input.name} also holds a version that contradicts this one. An audit says how.`;
  const flaw = why ?? twice;
  return { steps: stepsOf(games, [sound]), flaw: flaw ? new ScorebookError('history.unsound', flaw) : undefined };
}

async function chooseHistory(input: Input, chosen = ''): Promise<FiledHistory & { readonly isContradicted: boolean }> {
  if (!(await isHistory(input))) {
    const advice = 'If it is a score sheet, "audit" checks it, and after "import" each of its games can be replayed.';
    throw new ScorebookError('history.unreadable', `${input.name} is not a history. ${advice}`);
  }
  const { versionsIn } = await import('../services/proof/filed-versions.js');
  const found: FiledHistory[] = [];
  let isContradicted = false;
  for await (const history of versionsIn(input, await enclosuresOf(input))) {
    if (categoryOf(history.game) !== 'game' || !history.game.startsWith(chosen)) continue;
    if (history.rival) isContradicted = true;
    else if (found.push(history) > 2) break;
  }
  const [history, another] = found;
  if (!history) throw new ScorebookError('game.unknown', `${input.name} holds no game "${chosen}".`);
  if (!another) return { ...history, isContradicted };
  const ids = found.map(({ game }) => game).join(', ');
  throw wrongUsage(`${input.name} holds several games, such as ${ids}. Choose one with --game, or audit them all.`);
}

async function* stepsOf(
  projections: readonly Projection[],
  pages: AsyncIterable<readonly Recorded[]> | Iterable<readonly Recorded[]>,
): AsyncIterable<Step> {
  let before: Snapshot | undefined;
  for await (const page of pages) {
    for (const event of page) {
      const after = advance(projections, before, event);
      yield { event, before, after };
      before = after;
    }
  }
}
