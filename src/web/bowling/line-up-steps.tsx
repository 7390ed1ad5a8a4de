import type { ComponentChildren, VNode } from 'preact';
import type { Details } from '../../domain/bowling/commands.js';
import { isUnattended } from '../../domain/bowling/line.js';
import { perfectScore } from '../../domain/bowling/scoring.js';
import { pick } from '../../domain/bowling/settings.js';
import { teamTotals, type BowlerView, type BowlingView } from '../../projections/bowling/view.js';
import { Choice, Field } from '../ui/form.js';
import type { CorrectionFormProps } from './correction-form.js';

/** One change to the line-up or the details: its dialog, and the command that it comes to. */
export interface Step {
  readonly title: string;
  /** What it does to scores and averages. */
  readonly effect?: string;
  readonly fields?: ComponentChildren;
  /** It brings someone in, and so would reopen a game that is over. */
  readonly isArrival?: boolean;
  readonly form: Pick<CorrectionFormProps, 'submit' | 'reason' | 'blame' | 'command'>;
}

const blame = { 'bowling.duplicate-name': 'name' };

/** What the rules allow for this line, by the words on its buttons. */
export function stepsFor(bowler: BowlerView, view: BowlingView, isInNight: boolean): Map<string, Step> {
  const steps = new Map<string, Step>();
  const away = isUnattended(bowler);
  if (view.status !== 'abandoned') {
    if (!away && bowler.frames.length === 0) steps.set('Absent', absence(bowler));
    else if (!bowler.gameOver) steps.set('Leaves', leaving(bowler));
    if (away && !bowler.vacant) steps.set('Is here', arrival(bowler));
    if (away) steps.set('Score', standInScore(bowler));
    else if (bowler.totalOnly) steps.set('Correct the total', correctedTotal(bowler));
    if (away || !bowler.gameOver) steps.set('Replace', substitution(bowler));
  }
  return steps.set('Edit', bowlerDetails(bowler, isInNight));
}

function absence({ name }: BowlerView): Step {
  return {
    title: `${name} is absent`,
    effect: 'The others bowl on. The line counts for the team, and in nobody’s average.',
    fields: <Pins label="Absent score" name="total" hint="Often the average less 10, without handicap." />,
    form: {
      submit: 'Record the absence',
      reason: 'Absent',
      command: ({ number }) => ({ type: 'WithdrawBowler', bowler: name, total: number('total') }),
    },
  };
}

function leaving({ name, score }: BowlerView): Step {
  return {
    title: `${name} leaves`,
    effect: 'The others bowl on. The balls stay on the sheet, and the line is in nobody’s average.',
    fields: <Pins label="Score for the line" name="total" hint={`Left empty, it is the ${score} bowled so far.`} />,
    form: {
      submit: 'Withdraw the bowler',
      command: ({ number }) => ({ type: 'WithdrawBowler', bowler: name, total: number('total') }),
    },
  };
}

function arrival({ name, frames }: BowlerView): Step {
  return {
    title: `${name} is here`,
    isArrival: true,
    effect: `${name} bowls next, until level with the others. The balls take the place of any score given for the line.`,
    form: {
      submit: 'Admit the bowler',
      reason: frames.length === 0 ? 'Arrived late' : 'Came back',
      command: () => ({ type: 'AdmitBowler', bowler: name }),
    },
  };
}

function standInScore({ name, score }: BowlerView): Step {
  return {
    title: `The score for ${name}`,
    effect: 'It counts for the team, and in nobody’s average.',
    fields: <Pins label="Score for the line" name="total" value={score} required hint="Without handicap." />,
    form: {
      submit: 'Record the score',
      command: ({ number }) => ({ type: 'RecordTotal', bowler: name, total: number('total') ?? score }),
    },
  };
}

function correctedTotal({ name, score }: BowlerView): Step {
  return {
    title: `The total of ${name}`,
    effect: 'The audit keeps what it was.',
    fields: <Pins label="Total" name="total" value={score} required hint="Without handicap." />,
    form: {
      submit: 'Record the total',
      reason: 'Mistyped',
      command: ({ number }) => ({ type: 'RecordTotal', bowler: name, total: number('total') ?? score }),
    },
  };
}

function substitution({ name, handicap, frames }: BowlerView): Step {
  return {
    title: `Replace ${name}`,
    isArrival: true,
    effect:
      frames.length === 0
        ? 'The substitute bowls the whole line, and it counts in their average.'
        : 'The substitute bowls the rest of the line. A shared line is in nobody’s average.',
    fields: (
      <div class="fields">
        <Field label="Substitute" name="name" required autofocus />
        <Pins label="Handicap" name="handicap" value={handicap} />
      </div>
    ),
    form: {
      submit: 'Replace the bowler',
      blame,
      command: ({ text, number }) => ({
        type: 'ReplaceBowler',
        bowler: name,
        name: text('name') ?? '',
        handicap: number('handicap') ?? 0,
      }),
    },
  };
}

export function lateArrival(view: BowlingView): Step {
  const teams = teamTotals(view).map(({ name }) => [name, name] as const);
  return {
    title: 'Add a late bowler',
    isArrival: true,
    effect: 'They bowl next, until level with the others.',
    fields: (
      <div class="fields">
        <Field label="Name" name="bowler" required autofocus />
        <Pins label="Handicap" name="handicap" />
        {teams.length > 0 && <Choice label="Team" name="teamName" options={[...teams, ['', 'None']]} />}
      </div>
    ),
    form: {
      submit: 'Add the bowler',
      reason: 'Arrived late',
      blame: { 'bowling.duplicate-name': 'bowler' },
      command: ({ text, number }) => ({
        type: 'AdmitBowler',
        bowler: text('bowler') ?? '',
        handicap: number('handicap'),
        teamName: text('teamName'),
      }),
    },
  };
}

function bowlerDetails(bowler: BowlerView, isInNight: boolean): Step {
  const { name, handicap, teamName, absent, vacant, frames } = bowler;
  const attendances = [
    ['present', 'Bowled by this bowler'],
    ['absent', 'Absent'],
    ['vacant', 'Vacant'],
  ] as const;
  const reaches = [
    ['night', 'The whole night'],
    ['game', 'This game only'],
  ] as const;
  const attendance = vacant ? 'vacant' : absent ? 'absent' : 'present';
  return {
    title: `Edit ${name}`,
    effect: 'This mends what was mistyped, for the whole of this game. The audit keeps what it was.',
    fields: (
      <div class="fields">
        <Field label="Name" name="name" required defaultValue={name} />
        <Pins label="Handicap" name="handicap" value={handicap} />
        <Field label="Team" name="teamName" defaultValue={teamName ?? ''} />
        {frames.length === 0 && <Choice label="The line is" name="line" options={attendances} chosen={attendance} />}
        {isInNight && <Choice label="A new name holds for" name="reach" options={reaches} />}
      </div>
    ),
    form: {
      submit: 'Record the change',
      reason: 'Mistyped',
      blame,
      command: ({ text, number }) => {
        const line = text('line') ?? attendance;
        return {
          type: 'AmendGame',
          bowler: name,
          thisGameOnly: text('reach') === 'game' || undefined,
          ...changes(bowler, {
            name: text('name') ?? '',
            handicap: number('handicap') ?? 0,
            teamName: text('teamName') ?? null,
            ...(line !== attendance && { absent: line === 'absent', vacant: line === 'vacant' }),
          }),
        };
      },
    },
  };
}

export function gameDetails(view: BowlingView): Step {
  return {
    title: 'Game details',
    fields: (
      <div class="fields">
        <Field label="Title" name="title" defaultValue={view.title ?? ''} />
        <Field label="League" name="league" defaultValue={view.league ?? ''} />
        <Field label="Date" name="playedOn" type="date" max="9999-12-31" defaultValue={view.playedOn ?? ''} />
        <Field label="Place" name="place" defaultValue={view.place ?? ''} />
        <Field label="Game number" name="gameNumber" type="number" min={0} defaultValue={view.gameNumber ?? ''} />
        <Field label="Week" name="week" type="number" min={0} defaultValue={view.week ?? ''} />
      </div>
    ),
    form: {
      submit: 'Record the change',
      reason: 'Mistyped',
      command: ({ text, number }) => ({
        type: 'AmendGame',
        ...changes(view, {
          title: text('title') ?? null,
          league: text('league') ?? null,
          playedOn: text('playedOn') ?? null,
          place: text('place') ?? null,
          gameNumber: number('gameNumber') ?? null,
          week: number('week') ?? null,
        }),
      }),
    },
  };
}

/** Only what was typed over is sent, so that a form left open does not undo another scorer's amendment. */
function changes(shown: Details, typed: Details): Details {
  const changed = (Object.keys(typed) as (keyof Details)[]).filter(field => typed[field] !== shown[field]);
  if (changed.length === 0) throw new Error('Nothing has been changed.');
  return pick(typed, changed);
}

interface PinsProps {
  readonly label: string;
  readonly name: string;
  readonly value?: number;
  readonly hint?: string;
  readonly required?: boolean;
}

function Pins({ value, ...field }: PinsProps): VNode {
  return <Field {...field} type="number" min={0} max={perfectScore} defaultValue={value} />;
}
