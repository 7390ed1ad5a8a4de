import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from 'commander';
import type { GameView } from '../../projections/projection.js';
import { sentenceOf, viewOf, type Snapshot } from '../../projections/project.js';
import { isLater, notYetStarted } from '../../history/as-of.js';
import { unknownRevision } from '../../history/line.js';
import { withAsOf } from '../as-of.js';
import { moment } from '../drawing/layout.js';
import { drawView } from '../drawing/view.js';
import { presenterOf } from '../kinds.js';
import { examples, numberFrom, wholeNumber } from '../options.js';
import { drawsInPlace, showViews } from '../screen.js';
import type { Session } from '../session.js';
import { openStory, type Story } from '../story.js';

interface Flags {
  readonly game?: string;
  readonly at?: number;
  readonly asOf?: string;
  readonly play?: boolean;
  readonly speed: number;
}

/** A match plays at its own pace, without its long waits. Other games play an event at a time. */
const pace = { longestWaitMs: 1000, eventMs: 600, pictureMs: 25 };

export function declareReplay(program: Command, session: Session): void {
  const call = (name: string): Command =>
    program
      .command(name)
      .argument('<game|file>', 'a stored game, a history file, or - for standard input')
      .option('--game <game>', 'which game, in a file that holds several');

  withAsOf(call('replay'), session, 'at')
    .description('show a game at its end, at a revision or a time, or as it was played')
    .option('--at <revision>', 'stop at this revision, from 0', wholeNumber)
    .option('--play', 'show every step')
    .option('--speed <factor>', 'how much faster to play', numberFrom(0.1, 1000), 1)
    .addHelpText('after', examples('replay 4f2a --at 12', 'replay examples/versus-match.jsonl --play --speed 2'))
    .action(async (subject: string, flags: Flags) => {
      const story = await openStory(session, subject, flags.game);
      await replay(session, snapshotsOf(story, flags), flags);
      if (story.flaw) throw story.flaw;
    });

  call('log')
    .description("tell a game's events in sentences")
    .addHelpText('after', examples('log examples/disputed-game.jsonl'))
    .action(async (subject: string, flags: Pick<Flags, 'game'>) => {
      const { steps, flaw } = await openStory(session, subject, flags.game);
      for await (const { event, before, after } of steps) {
        const told = { ...event, sentence: sentenceOf([after.projection], before, event) };
        await session.show(told, ({ revision, at, sentence }, { paint }) => [
          `${paint('dim', `${String(revision).padStart(4)}  ${moment(at)}`)}  ${sentence}`,
        ]);
      }
      if (flaw) throw flaw;
    });
}

async function replay(session: Session, snapshots: AsyncIterable<Snapshot>, { play, speed }: Flags): Promise<void> {
  if (play) {
    const shown = drawsInPlace(session) ? paced(snapshots, speed, session.surroundings.interruption()) : snapshots;
    return showViews(session, viewsOf(shown));
  }
  let last: Snapshot | undefined;
  for await (last of snapshots);
  if (last) await session.show(viewOf(last), drawView);
}

async function* snapshotsOf({ steps, flaw }: Story, { at: until, asOf }: Flags): AsyncIterable<Snapshot> {
  let last: Snapshot | undefined;
  for await ({ after: last } of steps) {
    if (isLater(last, asOf)) {
      if (last.revision > 0) return;
      throw notYetStarted(last.game, last.at, asOf);
    }
    yield last;
    if (last.revision === until) return;
  }
  if (until !== undefined && !flaw && last) throw unknownRevision(last.game, until, last.revision);
}

async function* viewsOf(snapshots: AsyncIterable<Snapshot>): AsyncIterable<GameView> {
  for await (const snapshot of snapshots) yield viewOf(snapshot);
}

/** Gives each snapshot its time on the screen, and passes over those whose time is too short to see. */
async function* paced(snapshots: AsyncIterable<Snapshot>, speed: number, signal: AbortSignal): AsyncIterable<Snapshot> {
  let due = Date.now();
  let current: Snapshot | undefined;
  let realTime: boolean | undefined;
  for await (const next of snapshots) {
    realTime ??= presenterOf(viewOf(next)).realTime ?? false;
    if (current) {
      const waited = Math.min(Date.parse(next.at) - Date.parse(current.at), pace.longestWaitMs);
      due += (realTime ? waited : pace.eventMs) / speed;
      if (due - Date.now() >= pace.pictureMs) {
        yield current;
        await sleep(Math.max(0, due - Date.now()), undefined, { signal }).catch(() => {});
      }
    }
    if (signal.aborted) return;
    current = next;
  }
  if (current) yield current;
}
