import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ForfeitMatch, ScheduleWeek } from '../../../domain/league/commands.js';
import type { ScheduledMatch, ScheduledWeek } from '../../../projections/league/view.js';
import { Button } from '../../ui/button.js';
import { Dialog } from '../../ui/dialog.js';
import { Choice, Field, Form, Input, type Answers } from '../../ui/form.js';
import { gameNumbers, matchTitle, useLeague } from '../league.js';
import { RulingForm, useSend } from '../ruling-form.js';
import { useWeek } from '../use-week.js';
import { ActionsDialog } from './actions-dialog.js';

interface Closing {
  readonly onClose: () => void;
}

export function DrawDialog({ onClose }: Closing): VNode {
  const { week, schedule, ...table } = useLeague().table;
  const teams = table.teams.filter(({ withdrawnFrom }) => (withdrawnFrom ?? Infinity) > week + 1);
  const send = useSend();
  const draw = async ({ text, number }: Answers): Promise<void> => {
    const [weeks, firstWeek, firstLane] = ['weeks', 'firstWeek', 'firstLane'].map(number);
    await send({ type: 'DrawSchedule', weeks, firstWeek, firstLane, firstDate: text('firstDate') });
    onClose();
  };
  const round = teams.length - 1 + (teams.length % 2);
  return (
    <Dialog title="Draw a round robin" onClose={onClose}>
      <Form submit="Draw the schedule" onSubmit={draw}>
        <p>
          Every team meets every other in turn{teams.length % 2 === 1 && ', and each week one has a bye'}.
          {week > 0 && ' Teams that have not met yet meet first.'}
          {schedule.some(each => each.week > week) && ' It replaces the pairings of the weeks that it covers.'}
        </p>
        <div class="fields">
          <Field label="Weeks" name="weeks" type="number" defaultValue={Math.max(1, round)} />
          <Field label="First week" name="firstWeek" type="number" defaultValue={week + 1} />
          <Field label="Its date" name="firstDate" type="date" />
          <Field
            label="First lane"
            name="firstLane"
            type="number"
            placeholder={schedule.length > 0 ? 'As before' : '1'}
          />
        </div>
      </Form>
    </Dialog>
  );
}

export function WeekDialog({ week, date, round, provisional, matches, onClose }: ScheduledWeek & Closing): VNode {
  const { table } = useLeague();
  const teams = table.teams
    .filter(({ withdrawnFrom }) => (withdrawnFrom ?? Infinity) > week)
    .map(({ name }) => name)
    .sort();
  const send = useSend();
  const [count, setCount] = useState(Math.max(matches.length, Math.ceil(teams.length / 2)));
  const rows = Array.from({ length: count }, (_, row) => row);
  const commandOf = ({ text }: Answers): ScheduleWeek => {
    const pairings = rows.map(row => ({
      teams: [0, 1].flatMap(side => text(`team ${row} ${side}`) ?? []),
      lanes: text(`lanes ${row}`),
    }));
    const paired = pairings.filter(pairing => pairing.teams.length > 0);
    const scheduled = { type: 'ScheduleWeek', week, date: text('date') ?? null } as const;
    const kind = { positionRound: text('round') === 'position', rollOff: text('round') === 'roll-off' };
    // Pairings that only follow the standings go on doing so, unless they were changed here.
    const isUntouched = String(paired.map(pairing => pairing.teams)) === String(matches.map(match => match.teams));
    return provisional && isUntouched && text('round') === round
      ? scheduled
      : { ...scheduled, ...kind, matches: paired };
  };
  const fields = (
    <>
      <Field label="Date" name="date" type="date" defaultValue={date ?? ''} />
      {round && (
        <Choice
          label="Kind of week"
          name="round"
          options={[
            [round, round === 'position' ? 'Position round' : 'Roll-off'],
            ['', 'Ordinary'],
          ]}
        />
      )}
      <div class="stack tight">
        {rows.map(row => (
          <div key={row} class="pairing">
            <Input
              name={`lanes ${row}`}
              aria-label={`Lanes of match ${row + 1}`}
              placeholder="Lanes"
              defaultValue={matches[row]?.lanes ?? ''}
            />
            {['Team', 'Opponent'].map((label, side) => (
              <select key={label} name={`team ${row} ${side}`} aria-label={`${label} of match ${row + 1}`}>
                <option value="">{side === 0 ? 'Nobody' : 'Bye'}</option>
                {teams.map(team => (
                  // The attribute sets only the default, which a later drawing of the form leaves alone.
                  <option
                    key={team}
                    value={team}
                    ref={option => void option?.toggleAttribute('selected', team === matches[row]?.teams[side])}
                  >
                    {team}
                  </option>
                ))}
              </select>
            ))}
          </div>
        ))}
      </div>
      <Button icon="plus" look="plain" onClick={() => setCount(count + 1)}>
        Another match
      </Button>
    </>
  );
  return (
    <Dialog title={`Week ${week}`} onClose={onClose}>
      {week <= table.week ? (
        <RulingForm
          submit="Save the week"
          onDone={onClose}
          command={(answers, signed) => ({ ...commandOf(answers), ...signed })}
        >
          {fields}
        </RulingForm>
      ) : (
        <Form submit="Save the week" onSubmit={answers => send(commandOf(answers)).then(onClose)}>
          {fields}
        </Form>
      )}
    </Dialog>
  );
}

/** That week may have had another number of games than the one on the page. */
function GamesChoice({ week }: { readonly week: number }): VNode {
  const { value: table } = useWeek(week);
  const games = (table ? gameNumbers(table) : []).map(number => [number, `Only game ${number}`] as const);
  return <Choice label="Games" name="game" options={[['', 'The whole match'], ...games]} />;
}

export function MatchDialog({
  week,
  match,
  onClose,
}: Closing & { readonly week: number; readonly match: ScheduledMatch }): VNode {
  const { teams, status } = match;
  const ruled = match.forfeits.filter(each => each.ruled);
  const [team = ''] = teams;
  const present = teams.filter(each => !ruled.some(forfeit => forfeit.team === each && forfeit.game === null));
  const actions = {
    Reinstate: (status === 'postponed' || ruled.length > 0) && (
      <RulingForm
        submit="Reinstate the match"
        onDone={onClose}
        command={({ number }, signed) => {
          const forfeit = ruled[number('forfeit') ?? 0];
          return {
            type: 'ReinstateMatch',
            week,
            team: forfeit?.team ?? team,
            game: forfeit?.game ?? undefined,
            ...signed,
          };
        }}
      >
        {ruled.length > 0 ? (
          <Choice
            label="Lift the forfeit of"
            name="forfeit"
            options={ruled.map((each, index) => [index, each.game ? `${each.team}, game ${each.game}` : each.team])}
          />
        ) : (
          <p>It is no longer postponed.</p>
        )}
      </RulingForm>
    ),
    Postpone: status !== 'over' && (
      <RulingForm
        submit="Postpone the match"
        onDone={onClose}
        command={({ text }, signed) => ({ type: 'PostponeMatch', week, team, until: text('until'), ...signed })}
      >
        <Field
          label="Until"
          name="until"
          type="date"
          hint={`When it is bowled, enter its scores under week ${week}.`}
        />
      </RulingForm>
    ),
    Forfeit: present.length > 0 && (
      <RulingForm
        submit="Record the forfeit"
        onDone={onClose}
        command={({ text, number }, signed) => ({
          type: 'ForfeitMatch',
          week,
          team: text('team') ?? '',
          game: number('game'),
          declared: text('declared') as ForfeitMatch['declared'],
          ...signed,
        })}
      >
        <div class="fields">
          <Choice label="Forfeited by" name="team" options={present.map(each => [each, each])} />
          <GamesChoice week={week} />
        </div>
        <Choice
          label="Known to the other team"
          name="declared"
          options={[
            ['', 'Afterwards if the scores are in'],
            ['beforehand', 'Beforehand'],
            ['afterwards', 'Only afterwards'],
          ]}
        />
        <p class="quiet small">
          If it knew beforehand, it must bowl its averages, as with a bye. Otherwise it takes the points.
        </p>
      </RulingForm>
    ),
  };
  return <ActionsDialog title={`${matchTitle(match)}, week ${week}`} actions={actions} onClose={onClose} />;
}
