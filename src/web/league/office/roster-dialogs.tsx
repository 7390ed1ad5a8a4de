import type { VNode } from 'preact';
import type { BowlerRow } from '../../../projections/league/view.js';
import { client } from '../../browser/server.js';
import { Choice, Field, Form, type Answers } from '../../ui/form.js';
import { Problem } from '../../ui/states.js';
import { useLatest } from '../../ui/use-latest.js';
import { useLeague } from '../league.js';
import { RulingForm, useSend } from '../ruling-form.js';
import { ActionsDialog } from './actions-dialog.js';

interface Closing {
  readonly onClose: () => void;
}

export function TeamDialog({ team, onClose }: Closing & { readonly team: string }): VNode {
  const { table } = useLeague();
  const send = useSend();
  const withdrawnFrom = table.teams.find(({ name }) => name === team)?.withdrawnFrom;
  const actions = {
    'Adjust points': table.week > 0 && (
      <RulingForm
        submit="Adjust the points"
        onDone={onClose}
        command={({ number }, signed) => {
          const [week, points] = [number('week'), number('points')];
          return week && points ? { type: 'AdjustPoints', team, week, points, ...signed } : undefined;
        }}
      >
        <div class="fields">
          <Field label="Points" name="points" type="number" step="any" required hint="Negative to take some away." />
          <Field label="Week" name="week" type="number" min={1} required defaultValue={table.week} />
        </div>
      </RulingForm>
    ),
    Rename: (
      <RulingForm
        submit="Rename the team"
        onDone={onClose}
        command={({ text }, signed) => {
          const name = text('name');
          return name ? { type: 'RenameTeam', team, name, ...signed } : undefined;
        }}
      >
        <Field label="New name" name="name" required />
      </RulingForm>
    ),
    Withdraw: !withdrawnFrom && (
      <RulingForm
        submit="Withdraw the team"
        onDone={onClose}
        command={({ number }, signed) => {
          const fromWeek = number('fromWeek');
          return fromWeek ? { type: 'WithdrawTeam', team, fromWeek, ...signed } : undefined;
        }}
      >
        <p>Its results stand. Its opponents have byes, unless you draw the rest of the season again.</p>
        <Field label="From week" name="fromWeek" type="number" min={1} required defaultValue={table.week + 1} />
      </RulingForm>
    ),
    Readmit: Boolean(withdrawnFrom) && (
      <RulingForm
        submit="Readmit the team"
        onDone={onClose}
        command={(_, signed) => ({ type: 'ReadmitTeam', team, ...signed })}
      >
        <p>It withdrew from week {withdrawnFrom} on. It has matches again once you draw them.</p>
      </RulingForm>
    ),
    Remove: (
      <Form submit="Remove the team" onSubmit={() => send({ type: 'RemoveTeam', team }).then(onClose)}>
        <p>This is for a team that was entered by mistake, or that left before it bowled.</p>
      </Form>
    ),
  };
  return <ActionsDialog title={team} actions={actions} onClose={onClose} />;
}

export function BowlerDialog({ bowler: row, onClose }: Closing & { readonly bowler: BowlerRow }): VNode {
  const { table } = useLeague();
  const send = useSend();
  const bowler = row.name;
  const teams = [...new Set([row.team, ...table.teams.map(({ name }) => name), null])];
  const entry = (
    <div class="fields">
      <Choice label="Team" name="team" options={teams.map(team => [team ?? '', team ?? 'Substitute'])} />
      <Field label="Entering average" name="average" type="number" defaultValue={row.enteringAverage ?? ''} />
      <Field label="Games carried over" name="games" type="number" min={0} defaultValue={row.gamesCarriedOver || ''} />
    </div>
  );
  const entryIn = ({
    text,
    number,
  }: Answers): { type: 'EnterBowler'; bowler: string; team: string | null; average: number | null; games: number } => ({
    type: 'EnterBowler',
    bowler,
    team: text('team') ?? null,
    average: number('average') ?? null,
    games: number('games') ?? 0,
  });
  const hasBowled = row.weeks.length > 0;

  const actions = {
    Entry: hasBowled ? (
      <RulingForm
        submit="Change the entry"
        onDone={onClose}
        command={(answers, signed) => {
          const entered = entryIn(answers);
          return entered.team === row.team &&
            entered.average === row.enteringAverage &&
            entered.games === row.gamesCarriedOver
            ? undefined
            : { ...entered, ...signed };
        }}
      >
        {entry}
      </RulingForm>
    ) : (
      <Form submit="Change the entry" onSubmit={answers => send(entryIn(answers)).then(onClose)}>
        {entry}
      </Form>
    ),
    'Rename or merge': (
      <>
        <RulingForm
          submit="Rename"
          onDone={onClose}
          command={({ text }, signed) => {
            const name = text('name');
            return name ? { type: 'RenameBowler', bowler, name, ...signed } : undefined;
          }}
        >
          <Field
            label="New name"
            name="name"
            list="other-bowlers"
            required
            hint="Another bowler’s name merges the two. No game is rewritten, and it can be undone."
          />
        </RulingForm>
        <datalist id="other-bowlers">
          {table.bowlers.map(({ name }) => name !== bowler && <option key={name} value={name} />)}
        </datalist>
      </>
    ),
    Separate: hasBowled && <Separate bowler={bowler} onClose={onClose} />,
    Remove: !hasBowled && (
      <Form submit="Remove the bowler" onSubmit={() => send({ type: 'RemoveBowler', bowler }).then(onClose)}>
        <p>{bowler} has not bowled, so this changes no figure.</p>
      </Form>
    ),
  };
  return <ActionsDialog title={bowler} actions={actions} onClose={onClose} />;
}

function Separate({ bowler, onClose }: Closing & { readonly bowler: string }): VNode {
  const { name } = useLeague();
  const { value, error } = useLatest(() => client.leagues.bowler(name, bowler), []);
  if (!value) return <Problem error={error} />;
  if (value.formerNames.length === 0) return <p>{bowler} has had no other name, so there is no merge to undo.</p>;
  return (
    <RulingForm
      submit="Separate them"
      onDone={onClose}
      command={({ text }, signed) => ({ type: 'SeparateBowler', bowler: text('former') ?? '', ...signed })}
    >
      <p>This undoes a rename or a merge: the games under a former name are someone’s own again.</p>
      <Choice label="Former name" name="former" options={value.formerNames.map(each => [each, each])} />
    </RulingForm>
  );
}
