import { formatVersion, type Category, type Recorded } from '../domain/history.js';
import { ScorebookError } from '../errors/scorebook-error.js';

/** Consecutive lines of one game's history: canonical JSON, each exactly as it was appended. */
export type Page = readonly string[];

/** How to tell the histories of one kind of stream under one version of its rules, and what can be read of them. */
export interface EventSchema {
  readonly category: Category;
  readonly kind: string;
  /** The type of the command that creates such a stream. */
  readonly opener: string;
  /** If given, a stream is recognised by this first event and not by its opener, which an audit can then fault. */
  readonly firstEvent?: string;
  /** The first event's data holds it as `rulesVersion`. */
  readonly rulesVersion: number;
  /** Every type of event, so that one from a newer release is refused and never skipped. */
  readonly eventTypes: readonly string[];
  /** What to do about a history under a version of the rules that is not known, if an upgrade would not help. */
  readonly versionAdvice?: string;
}

export const gameIdPattern = /^[a-z0-9-]{1,64}$/;

export function unknownGame(game: string): ScorebookError {
  return new ScorebookError('game.unknown', `There is no game ${JSON.stringify(game)}.`);
}

export function unknownRevision(game: string, revision: number, last: number): ScorebookError {
  return new ScorebookError('game.unknown-revision', `Game ${game} has no revision ${revision}: its last is ${last}.`);
}

export function damagedHistory(game: string, revision: number | undefined, cause?: unknown): ScorebookError {
  const message = `Game ${game} is damaged${revision === undefined ? '' : ` at revision ${revision}`}. An audit says how.`;
  return new ScorebookError('history.damaged', message, { cause });
}

export function isUnreadable(error: unknown): error is ScorebookError {
  return error instanceof ScorebookError && error.code.startsWith('history.');
}

/** Reads a stored line, at a revision if that is known. The loader and the audit check its hash. */
export function parseEvent(line: string, game: string, revision?: number): Recorded {
  try {
    const event = JSON.parse(line) as Recorded;
    const inPlace = revision === undefined || event.revision === revision;
    if (inPlace && typeof event.data === 'object' && event.data !== null) return event;
  } catch (cause) {
    throw damagedHistory(game, revision, cause);
  }
  throw damagedHistory(game, revision);
}

/** Reads a page whose first line is at a revision. */
export function parsePage(page: Page, game: string, first: number): Recorded[] {
  const events = page.map((line, index) => parseEvent(line, game, first + index));
  events.forEach(requireFormat);
  return events;
}

/** Undefined if the line is too damaged to say. */
export function revisionOf(line: string): number | undefined {
  try {
    const { revision } = JSON.parse(line) as { revision: number };
    return Number.isSafeInteger(revision) && revision >= 0 ? revision : undefined;
  } catch {
    return undefined;
  }
}

/** Whether a history with this first event is of this kind of game, under whichever version of the rules. */
export function begins(first: Recorded, { opener, firstEvent }: Pick<EventSchema, 'opener' | 'firstEvent'>): boolean {
  return firstEvent === undefined ? opener === first.command?.body?.type : firstEvent === first.type;
}

/** Finds the kind, and the version of its rules, that a history's first event names. Versions come newest first. */
export function recognise<Type extends EventSchema>(types: readonly Type[], first: Recorded): Type {
  requireFormat(first);
  const versions = types.filter(each => begins(first, each));
  const oldest = versions.at(-1);
  if (!oldest) {
    const advice = 'Give its definition with --plugin or `games`, or upgrade if it comes from a newer Scorebook';
    throw tooNew(first, `begins a kind of game that is not defined here, with ${quote(first.type)}`, advice);
  }
  const named = 'rulesVersion' in first.data ? first.data.rulesVersion : undefined;
  // What is no version at all is left for the audit to find.
  if (typeof named !== 'number' || !Number.isInteger(named) || named < 1) return oldest;
  const type = versions.find(({ rulesVersion }) => rulesVersion === named);
  if (type) return type;
  const known = versions.map(({ rulesVersion }) => rulesVersion).toReversed();
  throw tooNew(
    first,
    `uses version ${named} of the rules, and this version knows ${known.join(', ')}`,
    oldest.versionAdvice,
  );
}

export function requireKnown(schema: EventSchema, event: Recorded): void {
  requireFormat(event);
  if (!schema.eventTypes.includes(event.type)) throw tooNew(event, `has the unknown event type ${quote(event.type)}`);
}

export function requireFormat(event: Pick<Recorded, 'game' | 'revision' | 'v'>): void {
  if (event.v > formatVersion) {
    throw tooNew(event, `is in history format ${event.v}, and this version reads format ${formatVersion}`);
  }
}

function tooNew(
  { game, revision }: Pick<Recorded, 'game' | 'revision'>,
  what: string,
  advice = 'It seems to come from a newer Scorebook: upgrade to read it',
): ScorebookError {
  return new ScorebookError('history.too-new', `Revision ${revision} of game ${game} ${what}. ${advice}.`);
}

function quote(text: string): string {
  return JSON.stringify(text);
}
