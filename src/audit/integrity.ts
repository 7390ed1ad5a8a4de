import { z } from 'zod';
import { title } from '../commands/fields.js';
import { explain, fasterWithUse } from '../commands/parse.js';
import { formatVersion, vias, type Recorded, type RecordedCommand } from '../domain/history.js';
import { rehash } from '../history/chain.js';
import { parseObject } from '../io/json.js';
import { gameIdPattern, requireFormat } from '../history/line.js';
import { nextGameId } from '../history/succession.js';

const count = z.int().min(0);
const digest = z.string().regex(/^[0-9a-f]{64}$/, 'must be a SHA-256 hash');
const object = z.custom<object>(value => typeof value === 'object' && value !== null, 'must be an object');
const gameId = z.string().regex(gameIdPattern, 'must be up to 64 lower-case letters, digits and hyphens');
const actor = z
  .string()
  .refine(text => title.safeParse(text).data === text, 'must be one trimmed line of text, of up to 120 characters');
const envelope = fasterWithUse(
  z.strictObject({
    v: z.literal(formatVersion),
    game: gameId,
    revision: count,
    at: z.iso.datetime({ precision: 3, error: 'must be a time in UTC, with milliseconds' }),
    type: z.string(),
    data: object,
    hash: z.string(),
    command: z
      .strictObject({
        body: object,
        sender: z
          .string()
          .regex(/^(local|guest|host|secretary|operator|clock|rules|seat:\d{1,9})$/, 'is not a known sender'),
        actor: actor.optional(),
        events: z.int().min(1),
        time: count.optional(),
        draws: z.array(count).min(1).optional(),
        id: digest.optional(),
        input: count.optional(),
        follows: z.strictObject({ game: gameId, revision: count, hash: digest }).optional(),
        via: z.enum(vias).optional(),
        deed: z
          .string()
          .regex(/^[0-9a-f]{16}$/, 'must be 16 hexadecimal digits')
          .optional(),
      })
      .optional(),
  }),
);

export interface ChainFault {
  readonly how: 'changed' | 'gap' | 'garbled';
  readonly revision: number;
  readonly detail: string;
}

/** A command with all of its events. */
export interface WholeCommand {
  readonly command: RecordedCommand;
  readonly first: Recorded;
  readonly events: Recorded[];
}

/**
 * Follows a history's chain line by line, and gathers its events into commands. After a bad hash it goes on, so that
 * the rules can say what was changed; after a break in the order or the shape, nothing more can be read.
 */
export class IntegrityCheck {
  /** The first fault. */
  fault?: ChainFault;
  broken = false;
  #revision = -1;
  #last?: Recorded;
  #open?: WholeCommand;

  constructor(private readonly game: string) {}

  /** Takes the next canonical line, and returns the command that it completes, if any. */
  add(line: string): WholeCommand | undefined {
    if (this.broken) return undefined;
    this.#revision += 1;
    const event = this.#read(line);
    if (!event) return undefined;
    this.#last = event;

    if (event.command) {
      if (this.#open) return this.end();
      this.#open = { command: event.command, first: event, events: [] };
    }
    const whole = this.#open;
    if (!whole) return this.#break('belongs to no command: the one before it was already complete');
    if (event.at !== whole.first.at) return this.#break('has another time than the command that caused it');
    whole.events.push(event);
    if (whole.events.length < whole.command.events) return undefined;
    this.#open = undefined;
    return whole;
  }

  end(): undefined {
    if (!this.#open || this.broken) return undefined;
    const { command, events, first } = this.#open;
    const what = `begins a command of ${command.events} events, but the history holds only ${events.length} of them`;
    return this.#break(what, 'gap', first.revision);
  }

  #read(line: string): Recorded | undefined {
    const event: Partial<Recorded> | undefined = parseObject(line);
    if (!event) return this.#break('is not a JSON object');
    const { hash, revision } = event;
    if (revision !== this.#revision) {
      const found = typeof revision === 'number' ? `revision ${revision}` : 'an event with no revision';
      return this.#break(`is missing or out of order: in its place stands ${found}`, 'gap');
    }
    if (typeof hash !== 'string') return this.#break('has no hash');
    // The hash comes first, so that a damaged line is not taken for a newer format.
    if (rehash(this.#last?.hash ?? '', line, hash) === hash) requireFormat(event as Recorded);
    else this.#note('does not match its hash: the history was changed here after it was recorded', 'changed');

    if (!envelope().validate(event)) return this.#break(`is malformed: ${explain(envelope(), event)}`);
    const { game, at, command } = event as Recorded;
    if (game !== this.game) return this.#break(`belongs to game ${game}`);
    if (this.#last && at < this.#last.at) return this.#break(`is dated ${at}, before the event that it follows`);
    const before = command?.follows?.game;
    if (before !== undefined && (revision > 0 || game !== nextGameId(before))) {
      this.#note(`claims to follow game ${before}, which only the opener of game ${nextGameId(before)} can`);
    }
    return event as Recorded;
  }

  #note(what: string, how: ChainFault['how'] = 'garbled', revision = this.#revision): void {
    this.fault ??= { how, revision, detail: `Revision ${revision} ${what}.` };
  }

  #break(what: string, how?: ChainFault['how'], revision?: number): undefined {
    this.#note(what, how, revision);
    this.broken = true;
    return undefined;
  }
}
