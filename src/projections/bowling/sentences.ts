import type { Details, Entrant } from '../../domain/bowling/commands.js';
import type { BowlingEvent } from '../../domain/bowling/events.js';
import { frameOf, type Ball, type Delivery } from '../../domain/bowling/frame.js';
import { writeFrame } from '../../domain/bowling/notation.js';
import { lineOf, type BowlingState } from '../../domain/bowling/state.js';
import { count, valueInWords } from '../count.js';
import { describeOfficial } from '../official-sentences.js';
import type { BowlerView } from './view.js';

export function describeBowling(event: BowlingEvent, before: BowlingState): string {
  switch (event.type) {
    case 'BowlingStarted': {
      const { bowlers, scoring, noTap } = event.data;
      const names = bowlers.map(entered);
      const variants = [scoring === 'current-frame' && 'current-frame scoring', noTap && `${noTap}-pin no-tap`];
      const rules = variants.filter(Boolean).join(' and ');
      return `Bowling starts for ${names.join(', ')}${rules && `, with ${rules}`}.`;
    }
    case 'BallRolled': {
      const { bowler, frame, ...ball } = event.data;
      const earlier = lineOf(before, bowler)?.frames[frame - 1] ?? [];
      const delivery = frameOf([...earlier, ball], frame, before.settings).deliveries.at(-1);
      return `${bowler} ${describeBall(ball, delivery)} in frame ${frame}${leave(ball, delivery)}.`;
    }
    case 'FrameCorrected': {
      const { by, bowler, frame, was, balls, reason } = event.data;
      const [from, to] = [was, balls].map(each => writeFrame(frameOf(each, frame, before.settings)) || 'no balls');
      return `${by} corrects frame ${frame} of ${bowler} from ${from} to ${to}: ${reason}`;
    }
    case 'TotalRecorded': {
      const { bowler, total, reason, by } = event.data;
      const earlier = lineOf(before, bowler)?.written;
      const replacing = earlier ? `, in place of ${earlier.total}` : '';
      const recording = by ? `${by} records a total of ${total}` : `A total of ${total} is recorded`;
      return `${recording} for ${bowler}${replacing}${reason ? `: ${reason}` : '.'}`;
    }
    case 'BowlerWithdrawn': {
      const { by, bowler, total, reason } = event.data;
      const withdrawing = lineOf(before, bowler)?.frames.length ? `withdraws ${bowler}` : `marks ${bowler} absent`;
      return `${by} ${withdrawing}${total === undefined ? '' : `, with a score of ${total}`}: ${reason}`;
    }
    case 'BowlerAdmitted': {
      const { by, bowler, handicap, reason } = event.data;
      return `${by} admits ${entered({ name: bowler, handicap })}: ${reason}`;
    }
    case 'BowlerReplaced': {
      const { by, bowler, name, handicap, reason } = event.data;
      return `${by} replaces ${bowler} with ${entered({ name, handicap })}: ${reason}`;
    }
    case 'GameAmended': {
      const { by, bowler, was, now, reason } = event.data;
      const changes = changesOf(was, now).map(change => `${change.what} from ${change.was} to ${change.now}`);
      return `${by} amends ${bowler === undefined ? '' : `for ${bowler} `}the ${changes.join(', the ')}: ${reason}`;
    }
    case 'GameReinstated':
      return `${event.data.by} reinstates the game: ${event.data.reason}`;
    case 'DisputeOpened':
    case 'DisputeResolved':
    case 'GameAbandoned':
      return describeOfficial(event);
  }
}

function entered({ name, handicap, absent, vacant }: Entrant): string {
  const notes = [absent && 'absent', vacant && 'vacant', handicap && `handicap ${handicap}`].filter(Boolean);
  return notes.length > 0 ? `${name} (${notes.join(', ')})` : name;
}

export const detailNames: Readonly<Record<keyof Details, string>> = {
  name: 'name',
  handicap: 'handicap',
  teamName: 'team',
  opponent: 'opponent',
  absent: 'absence',
  vacant: 'vacancy',
  title: 'title',
  league: 'league',
  playedOn: 'date',
  place: 'place',
  gameNumber: 'game number',
  week: 'week',
  set: 'set',
  match: 'match',
};

/** Each field of an amendment, in words. */
export function changesOf(was: Details, now: Details): { what: string; was: string; now: string }[] {
  return (Object.keys(detailNames) as (keyof Details)[])
    .filter(field => field in now)
    .map(field => ({ what: detailNames[field], was: valueInWords(was[field]), now: valueInWords(now[field]) }));
}

const ordinals = ['first', 'second', 'third'];

/** `ball` counts from 1. */
export function ballInWords(bowler: string, frame: number, ball: number): string {
  return `${bowler}'s ${ordinals[ball - 1] ?? 'extra'} ball in frame ${frame}`;
}

function describeBall({ pins, foul }: Ball, delivery: Delivery | undefined): string {
  if (foul) return 'fouls';
  if (delivery?.strike) return pins === 10 ? 'bowls a strike' : `bowls a no-tap strike with ${pins} pins`;
  if (delivery?.spare) return 'makes the spare';
  return pins === 0 ? 'misses' : `knocks down ${count(pins, 'pin')}`;
}

function leave({ standing, split, foul }: Ball, delivery: Delivery | undefined): string {
  if (foul || delivery?.strike) return '';
  if (standing?.length) return `, leaving the ${standing.join('-')}${split ? ' split' : ''}`;
  return split ? ', leaving a split' : '';
}

/** Why a line is not simply its bowler's own game. */
export function lineUpNotes({ absent, vacant, withdrawn, replaced }: BowlerView): string[] {
  const notes = [
    absent && 'absent',
    vacant && 'vacant',
    withdrawn && 'withdrawn',
    replaced.length > 0 && `for ${replaced.join(', ')}`,
  ];
  return notes.filter(note => note !== false);
}
