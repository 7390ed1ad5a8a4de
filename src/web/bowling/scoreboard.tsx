import type { VNode } from 'preact';
import { lastFrame } from '../../domain/bowling/frame.js';
import { isUnattended } from '../../domain/bowling/line.js';
import type { BowlerView, BowlingView, BoxView, FrameView } from '../../projections/bowling/view.js';
import { hasHandicaps, teamTotals } from '../../projections/bowling/view.js';
import { classes } from '../ui/button.js';
import { formatNames } from '../ui/wording.js';
import { markName } from './offers.js';
import { ballsKept, type Tap } from './taps.js';

const frameNumbers = Array.from({ length: lastFrame }, (_, index) => index + 1);

interface Props {
  readonly view: BowlingView;
  /** Makes the frames that are begun into buttons. */
  readonly onFrame?: (bowler: string, frame: number) => void;
  /** The taps in the view that the server has yet to confirm. */
  readonly pending?: readonly Tap[];
}

export function Scoreboard({ view, ...scoring }: Props): VNode {
  const handicapped = hasHandicaps(view);
  const teams = teamTotals(view);
  // A display sizes the lines to fill the screen, and teams' totals need their part of it.
  const share = view.bowlers.length / (view.bowlers.length + teams.length * 0.6);
  return (
    <section
      class={classes('scoreboard screen', handicapped && 'handicapped')}
      style={{ '--share': share }}
      aria-label="Scoreboard"
    >
      <div class="line line-heads" aria-hidden="true">
        <div class="frames">
          {frameNumbers.map(number => (
            <span key={number} class={classes(view.up?.frame === number && 'current')}>
              {number}
            </span>
          ))}
        </div>
        <div class="line-total">
          <span>{handicapped ? 'Scratch' : 'Total'}</span>
          {handicapped && <span>With hcp</span>}
        </div>
      </div>
      {view.bowlers.map(bowler => (
        <Line key={bowler.name} bowler={bowler} view={view} {...scoring} />
      ))}
      {teams.map(team => (
        <div key={team.name} class="line team" role="group" aria-label={`Team ${team.name}`}>
          <div class="line-name">
            <strong>{team.name}</strong>
          </div>
          <Total {...team} handicapped={handicapped} />
        </div>
      ))}
    </section>
  );
}

function Line({ bowler, view, onFrame, pending = [] }: Props & { readonly bowler: BowlerView }): VNode {
  const { name, frames } = bowler;
  const upIn = view.up?.bowler === name ? view.up.frame : undefined;
  return (
    <div
      class={classes('line', upIn !== undefined && 'up', isUnattended(bowler) && 'unattended')}
      role="group"
      aria-label={name}
    >
      <div class="line-name">
        <strong class={lookOfName(name)} title={name}>
          {name}
        </strong>
        <small>{noteOn(bowler)}</small>
      </div>
      <div class="frames">
        {frameNumbers.map(number => (
          <Frame
            key={number}
            number={number}
            frame={frames[number - 1]}
            boxes={number === lastFrame && view.scoring === 'traditional' ? 3 : 2}
            current={upIn === number}
            saved={Math.min(...pending.filter(tap => tap.bowler === name && tap.frame === number).map(ballsKept))}
            onOpen={onFrame && (() => onFrame(name, number))}
          />
        ))}
      </div>
      <Total {...bowler} handicapped={hasHandicaps(view)} />
    </div>
  );
}

interface TotalProps extends Pick<BowlerView, 'score' | 'scoreWithHandicap'> {
  readonly handicapped: boolean;
}

/** Where there are handicaps, the total with them decides, and is the one that is lit. */
function Total({ score, scoreWithHandicap, handicapped }: TotalProps): VNode {
  return (
    <div class="line-total">
      <span class="unseen">Score</span>
      <strong>{score}</strong>
      {handicapped && (
        <span class="with-handicap">
          {scoreWithHandicap} <small>with hcp</small>
        </span>
      )}
    </div>
  );
}

/** A long name does not go into two lines at full size. */
export function lookOfName(name: string): string | undefined {
  return name.length > 24 ? 'long' : undefined;
}

export function attendanceOf({ name, frames, vacant, absent, withdrawn, replaced }: BowlerView): string | false {
  if (vacant) return 'Vacant';
  if (absent) return 'Absent';
  if (withdrawn) return 'Withdrawn';
  const ownFrom = frames.findLastIndex(({ bowler }) => bowler !== name) + 2;
  return replaced.length > 0 && `For ${formatNames(replaced)}${ownFrom <= lastFrame ? ` from frame ${ownFrom}` : ''}`;
}

function noteOn(bowler: BowlerView): string {
  const { teamName, handicap, gameOver, maximum, totalOnly, recordedTotal, score } = bowler;
  const notes = [
    attendanceOf(bowler),
    teamName,
    handicap > 0 && `Hcp ${handicap}`,
    !gameOver && `Max ${maximum}`,
    totalOnly && !isUnattended(bowler) && 'Total only',
    recordedTotal !== null && recordedTotal !== score && `Sheet says ${recordedTotal}`,
  ];
  return notes.filter(Boolean).join(' · ');
}

interface FrameProps {
  readonly number: number;
  readonly frame: FrameView | undefined;
  readonly boxes: number;
  readonly current: boolean;
  /** How many of its balls the server is known to have. */
  readonly saved: number;
  readonly onOpen: (() => void) | undefined;
}

function Frame({ number, frame, boxes, current, saved, onOpen }: FrameProps): VNode {
  const look = classes('frame', current && 'current', frame?.corrected && 'corrected');
  const content = (
    <>
      <Boxes boxes={frame?.boxes ?? []} count={boxes} saved={saved} />
      <span class="frame-total">{frame?.total}</span>
    </>
  );
  if (!frame) return <div class={look}>{content}</div>;

  const label = `Frame ${number}: ${spoken(frame)}${saved < frame.boxes.length ? ', not saved yet' : ''}`;
  return onOpen ? (
    <button type="button" class={look} aria-label={label} onClick={onOpen}>
      {content}
    </button>
  ) : (
    <div class={look} role="img" aria-label={label}>
      {content}
    </div>
  );
}

/** What the frame shows, as voice control needs it, and then what its signs mean. */
function spoken({ boxes, total, corrected }: FrameView): string {
  const parts = [
    boxes.map(({ mark }) => mark).join(' '),
    total !== null && `${total} in total`,
    ...boxes.flatMap(({ mark, ball }) => [ball.split && 'split', markName(mark) !== mark && markName(mark)]),
    corrected && 'corrected',
  ];
  return parts.filter(Boolean).join(', ');
}

const looks = new Map(Object.entries({ X: 'strike', '/': 'spare', F: 'foul' }));

interface BoxesProps {
  readonly boxes: readonly BoxView[];
  readonly count: number;
  readonly saved?: number;
}

export function Boxes({ boxes, count, saved = count }: BoxesProps): VNode {
  return (
    <span class="boxes">
      {Array.from({ length: count }, (_, index) => {
        const { mark = '', ball } = boxes[index] ?? {};
        return (
          <span
            key={index}
            class={classes('box', looks.get(mark), ball?.split && 'split', ball && index >= saved && 'pending')}
          >
            <span>{mark === '-' ? '–' : mark}</span>{' '}
          </span>
        );
      })}
    </span>
  );
}
