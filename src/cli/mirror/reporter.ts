import { createHash } from 'node:crypto';
import { appendFile, mkdir, rename } from 'node:fs/promises';
import { join } from 'node:path';
import { formatReceipt } from '../../audit/receipt.js';
import type { Departure } from '../../audit/versions.js';
import type { Recorded } from '../../domain/history.js';
import type { LeagueEvent } from '../../domain/league/events.js';
import { canonical } from '../../history/chain.js';
import { parseObject } from '../../io/json.js';
import { categoryOf } from '../../history/streams.js';
import type { Outcome, Version } from '../../services/mirror/mirror.js';
import { count } from '../../projections/count.js';
import { Progress } from '../progress.js';
import type { Session } from '../session.js';

/** What one check of everything found. */
interface MirrorReport {
  /** Whether nothing is `changed` or `unsound`. */
  readonly ok: boolean;
  /** The histories that are as the server signed them. */
  readonly games: number;
  readonly leagues: number;
  /** The events that were new. */
  readonly events: number;
  readonly hidden: readonly string[];
  readonly unsound: readonly string[];
  readonly changed: readonly Departure[];
  /** The file that holds both versions of what is `changed`. */
  readonly evidence: string | null;
}

const mostShown = 20;

/** Counts what a mirror does, writes the evidence as it is found, and reports. */
export class Reporter {
  readonly #sound = new Set<string>();
  readonly #hidden = new Set<string>();
  readonly #unsound = new Set<string>();
  readonly #changed = new Map<string, Departure>();
  /** The names of the leagues among those. */
  readonly #leagues = new Map<string, string>();
  /** The file is named by what it holds, so that a second run finds the same file and overwrites no other. */
  readonly #digest = createHash('sha256');
  readonly #unfinished: string;
  readonly #progress: Progress;
  #events = 0;
  #isFollowing = false;

  constructor(
    private readonly session: Session,
    private readonly folder: string,
  ) {
    this.#unfinished = join(folder, `evidence.${process.pid}.unfinished`);
    this.#progress = new Progress(session.err, 'Checking games');
  }

  get hasChanges(): boolean {
    return this.#changed.size > 0;
  }

  async add(outcome: Outcome): Promise<void> {
    const { game } = outcome;
    if (this.#changed.has(game)) return;
    if (outcome.is === 'unsound' && this.#isFollowing && !this.#unsound.has(game))
      this.session.note(unsound(this.#nameOf(game)));
    for (const set of [this.#sound, this.#hidden, this.#unsound]) set.delete(game);
    if (outcome.is === 'hidden') this.#hidden.add(game);
    else if (outcome.is === 'unsound') this.#unsound.add(game);
    else if (outcome.is === 'changed') await this.#keep(outcome);
    else {
      this.#sound.add(game);
      this.#events += outcome.events;
    }
    if (!this.#isFollowing) this.#progress.report(this.#sound.size);
    if (outcome.is === 'unsound' || outcome.is === 'changed') this.session.exitCode = 1;
  }

  async report(): Promise<void> {
    const evidence = this.hasChanges
      ? join(this.folder, `evidence-${this.#digest.digest('hex').slice(0, 8)}.jsonl`)
      : null;
    if (evidence) await rename(this.#unfinished, evidence);
    const leagues = [...this.#sound].filter(stream => categoryOf(stream) === 'league').length;
    const report: MirrorReport = {
      ok: !this.hasChanges && this.#unsound.size === 0,
      games: this.#sound.size - leagues,
      leagues,
      events: this.#events,
      hidden: [...this.#hidden],
      unsound: [...this.#unsound],
      changed: [...this.#changed.values()],
      evidence,
    };
    [this.#events, this.#isFollowing] = [0, true];
    this.#progress.clear();
    await this.session.show(report, shown => drawReport(shown, stream => this.#nameOf(stream)));
  }

  #nameOf(stream: string): string {
    return categoryOf(stream) === 'league' ? `The league ${this.#leagues.get(stream) ?? stream}` : `Game ${stream}`;
  }

  async #keep({ game, departure, evidence }: Extract<Outcome, { is: 'changed' }>): Promise<void> {
    const text = evidence.map(textOf).join('');
    await mkdir(this.folder, { recursive: true });
    await appendFile(this.#unfinished, text, { flag: this.hasChanges ? 'a' : 'w' });
    this.#digest.update(text);
    this.#changed.set(game, departure);
    const opening = parseObject(evidence[0].lines[0] ?? '') as Recorded<LeagueEvent> | undefined;
    if (opening?.type === 'LeagueStarted') this.#leagues.set(game, opening.data.name);
  }
}

/** A line that is no JSON is left out, or nothing in the file could be read. */
function textOf({ lines, receipt }: Version): string {
  const events = lines.map(parseObject).flatMap(event => (event ? canonical(event) : []));
  return [...events, ...(receipt ? [formatReceipt(receipt)] : [])].map(line => `${line}\n`).join('');
}

function drawReport(
  { games, leagues, events, hidden, unsound: left, changed, evidence }: MirrorReport,
  nameOf: (stream: string) => string,
): string[] {
  const more = (all: readonly unknown[]): string[] =>
    all.length > mostShown ? [`The same goes for ${all.length - mostShown} more. --json lists them all.`] : [];
  return [
    ...(changed.length > 0 ? ['The server has changed what it had signed.', ''] : []),
    ...changed
      .slice(0, mostShown)
      .flatMap(({ game, summary, details }) => [
        `${nameOf(game)}: ${summary}`,
        ...details.slice(0, mostShown).map(detail => `  ${detail}`),
      ]),
    ...more(changed),
    ...(evidence ? ['', `The mirror keeps its own copy. Both versions, with their receipts, are in ${evidence}`] : []),
    ...left.slice(0, mostShown).map(nameOf).map(unsound),
    ...more(left),
    ...hidden.slice(0, mostShown).map(game => `${nameOf(game)} is hidden on the server, so it could not be checked.`),
    ...more(hidden),
    `${count(games, 'game')} and ${count(leagues, 'league')} are as the server signed them, with ${count(events, 'new event')}.`,
  ];
}

function unsound(name: string): string {
  return `${name} was not brought up to date: the server's history is damaged, or it gave no good receipt.`;
}
