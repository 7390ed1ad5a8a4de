import type { BowlingEvent } from '../domain/bowling/events.js';
import { frameOf, type Ball } from '../domain/bowling/frame.js';
import { lineScore, type Line } from '../domain/bowling/line.js';
import { writeFrame } from '../domain/bowling/notation.js';
import type { HouseRules } from '../domain/bowling/settings.js';
import type { Recorded } from '../domain/history.js';
import { changesOf } from '../projections/bowling/sentences.js';
import type { Correction } from './report.js';

/** A line before and after an event. It has no `earlier` if the event adds it, and neither if the event is the game's. */
interface Step {
  readonly earlier: Line | undefined;
  readonly line: Line | undefined;
  readonly rules: HouseRules;
}

type Change = Pick<Correction, 'what' | 'was' | 'now' | 'by' | 'reason'>;

/** What an event changed in the record, unless it only added to it. */
export function correctionOf(event: Recorded<BowlingEvent>, step: Step): Correction | undefined {
  const change = changeOf(event, step);
  if (!change) return undefined;
  const { earlier, line, rules } = step;
  return {
    name: line?.name ?? '',
    frame: event.type === 'FrameCorrected' ? event.data.frame : 0,
    ...change,
    at: event.at,
    revision: event.revision,
    totalBefore: earlier ? lineScore(earlier, rules) : 0,
    totalAfter: line ? lineScore(line, rules) : 0,
  };
}

function changeOf(event: Recorded<BowlingEvent>, { earlier, line, rules }: Step): Change | undefined {
  switch (event.type) {
    case 'FrameCorrected': {
      const { frame, was, balls, by, reason } = event.data;
      const marks = (each: readonly Ball[]): string => writeFrame(frameOf(each, frame, rules));
      return { was: marks(was), now: marks(balls), by, reason };
    }
    case 'TotalRecorded': {
      const { total, reason = 'No reason was given', by = 'unnamed' } = event.data;
      const was = earlier?.written?.total ?? (earlier?.withdrawn ? 'none' : undefined);
      return was === undefined ? undefined : { what: 'total', was: String(was), now: String(total), by, reason };
    }
    case 'BowlerWithdrawn':
    case 'BowlerAdmitted':
    case 'BowlerReplaced': {
      const { by, reason } = event.data;
      const [what, shown] = event.type === 'BowlerReplaced' ? ['bowler', nameOf] : ['attendance', attendanceOf];
      const rated = earlier?.handicap !== line?.handicap;
      const [was = '', now = ''] = [earlier, line].map(
        each => shown(each) + (each && rated ? ` (handicap ${each.handicap})` : ''),
      );
      return { what, was, now, by, reason };
    }
    case 'GameAmended': {
      const { was, now, by, reason } = event.data;
      const all = (part: 'what' | 'was' | 'now'): string =>
        changesOf(was, now)
          .map(change => change[part])
          .join(', ');
      return { what: all('what'), was: all('was'), now: all('now'), by, reason };
    }
    case 'GameReinstated': {
      const { by, reason } = event.data;
      return { what: 'game', was: 'abandoned', now: 'reinstated', by, reason };
    }
    default:
      return undefined;
  }
}

function nameOf(line: Line | undefined): string {
  return line?.name ?? 'nobody';
}

function attendanceOf(line: Line | undefined): string {
  if (!line) return 'not entered';
  return line.absent ? 'absent' : line.withdrawn ? 'withdrawn' : 'bowling';
}
