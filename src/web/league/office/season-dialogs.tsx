import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { LeagueCommand } from '../../../domain/league/commands.js';
import { Dialog } from '../../ui/dialog.js';
import { Choice, Field, Form, type Answers } from '../../ui/form.js';
import { useLeague } from '../league.js';
import { RulingForm, useSend } from '../ruling-form.js';
import { ActionsDialog } from './actions-dialog.js';

interface Closing {
  readonly onClose: () => void;
}

interface WeekFormProps extends Closing {
  readonly submit: string;
  readonly suggested: number;
  readonly command: (week: number, answers: Answers) => LeagueCommand;
  readonly children: ComponentChildren;
}

/** A change to one week. If the league has reached that week it is a ruling, with who, why and what it changes. */
function WeekForm({ submit, suggested, command, onClose, children }: WeekFormProps): VNode {
  const [reached] = useState(useLeague().table.week);
  const send = useSend();
  const [week, setWeek] = useState(suggested);
  return (
    <>
      <Field
        label="Week"
        name="week"
        type="number"
        min={1}
        defaultValue={suggested}
        onInput={event => setWeek(Number(event.currentTarget.value))}
      />
      {week >= 1 && week <= reached ? (
        <RulingForm
          key={week}
          submit={submit}
          onDone={onClose}
          command={(answers, signed) => ({ ...command(week, answers), ...signed })}
        >
          {children}
        </RulingForm>
      ) : (
        <Form submit={submit} ready={week >= 1} onSubmit={answers => send(command(week, answers)).then(onClose)}>
          {children}
        </Form>
      )}
    </>
  );
}

export function SplitDialog({ onClose }: Closing): VNode {
  const { segments, schedule, week } = useLeague().table;
  const splits = segments.slice(1).map(({ fromWeek }) => [fromWeek, `Week ${fromWeek}`] as const);
  const actions = {
    Split: (
      <WeekForm
        submit="Split the season"
        suggested={Math.max(2, week + 1, Math.ceil(schedule.length / 2) + 1)}
        command={chosen => ({ type: 'SplitSeason', week: chosen })}
        onClose={onClose}
      >
        <p>A new segment starts with this week. Points start again, and averages go on.</p>
      </WeekForm>
    ),
    'Take a split back': splits.length > 0 && (
      <RulingForm
        submit="Take the split back"
        onDone={onClose}
        command={({ number }, signed) => ({ type: 'SplitSeason', week: number('week') ?? 0, undo: true, ...signed })}
      >
        <Choice label="The segment from" name="week" options={splits} />
      </RulingForm>
    ),
  };
  return <ActionsDialog title="Split the season" actions={actions} onClose={onClose} />;
}

export function RoundDialog({ isRollOff, onClose }: Closing & { readonly isRollOff: boolean }): VNode {
  const { schedule, week } = useLeague().table;
  const round = isRollOff ? { rollOff: true } : { positionRound: true };
  return (
    <Dialog title={isRollOff ? 'Roll-off' : 'Position round'} onClose={onClose}>
      <WeekForm
        submit={isRollOff ? 'Schedule the roll-off' : 'Schedule the position round'}
        suggested={Math.max(week, isRollOff ? (schedule.at(-1)?.week ?? 0) : 1) + 1}
        command={(chosen, { text }) => ({ type: 'ScheduleWeek', week: chosen, date: text('date'), ...round })}
        onClose={onClose}
      >
        <p>
          {isRollOff
            ? 'The winners of the segments, or the teams that share first place, meet. The highest total with handicap wins. It counts in averages, and gives no points.'
            : 'First meets second, and third meets fourth, by the standings before that week.'}{' '}
          This replaces what was drawn for the week.
        </p>
        <Field label="Date" name="date" type="date" hint="Left empty, the week keeps its date." />
      </WeekForm>
    </Dialog>
  );
}
