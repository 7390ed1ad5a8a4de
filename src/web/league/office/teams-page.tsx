import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { isSameName } from '../../../domain/league/spelling.js';
import { answerTo, question, unanswered, type Answers } from '../../../errors/question.js';
import type { BowlerRow } from '../../../projections/league/view.js';
import { leaguePath } from '../../browser/navigation.js';
import { AskingForm } from '../../ui/asking-form.js';
import { Button } from '../../ui/button.js';
import { FieldProblem } from '../../ui/field-problems.js';
import { Input, type Answers as Typed } from '../../ui/form.js';
import { Blank } from '../../ui/states.js';
import { Table, type Column } from '../../ui/table.js';
import { rosterOf, useLeague } from '../league.js';
import { useSend } from '../ruling-form.js';
import { Figure } from '../subject.js';
import { BowlerDialog, TeamDialog } from './roster-dialogs.js';

export function TeamsPage(): VNode {
  const { name, table, token } = useLeague();
  const send = useSend();
  const [dialog, setDialog] = useState<VNode>();
  const close = (): void => setDialog(undefined);
  const teams = table.teams.map(team => team.name).sort(new Intl.Collator(undefined, { numeric: true }).compare);
  if (!token && teams.length + table.bowlers.length === 0) return <Blank icon="trophy" title="No teams yet" />;

  const edit: Column<BowlerRow> = [
    'Edit',
    row => (
      <Button
        icon="forward"
        look="plain"
        label={`Edit ${row.name}`}
        onClick={() => setDialog(<BowlerDialog bowler={row} onClose={close} />)}
      />
    ),
  ];
  const enter = async (team: string | null, { text, number }: Typed, answers: Answers): Promise<unknown> => {
    const bowler = text('bowler') ?? '';
    const command = { type: 'EnterBowler', bowler, team, average: number('average') } as const;
    // To the league this would be a transfer, and here it is more likely a namesake.
    const known = table.bowlers.find(each => isSameName(each.name, bowler));
    if (!known) return send(command, { answers });
    const place = team ?? 'the substitutes';
    const asked = question(
      'namesake',
      `${known.name} is already among the ${known.team ?? 'substitutes'}. Who is this?`,
      [
        ['new', `Another ${known.name}`],
        ['same', known.team === team ? 'The same one' : `The same one, who moves to ${place}`],
      ],
    );
    const answer = answerTo(asked, answers);
    if (!answer) throw unanswered([asked], 'league.doubtful-name');
    if (answer === 'same' && known.weeks.length > 0 && command.average !== undefined)
      throw new FieldProblem('average', `${known.name} has bowled, so change the average with Edit, and say why.`);
    return send({ ...command, namesake: answer === 'new' });
  };

  return (
    <>
      {token && (
        <section class="card stack tight unprinted">
          <QuickForm
            submit="Add the team"
            onSubmit={({ text }) => send({ type: 'EnterTeam', team: text('team') ?? '' })}
          >
            <Input name="team" aria-label="New team" placeholder="New team" required />
          </QuickForm>
          {table.schedule.length === 0 && (
            <p class="quiet small">
              Enter the teams and their bowlers, then <a href={leaguePath(name, 'schedule')}>draw the schedule</a>. Or{' '}
              <a href={leaguePath(name, 'scores', { way: 'sheet' })}>import a sheet</a>, which brings its own.
            </p>
          )}
        </section>
      )}
      <div class="sheet-columns rosters">
        {[...teams, null].map(team => {
          const [title, rows] = [team ?? 'Substitutes', rosterOf(table, team)];
          if (team === null && !token && rows.length === 0) return null;
          return (
            <section key={team ?? ''} class="card stack tight" aria-label={title}>
              <header class="row apart">
                <h2>
                  {title}{' '}
                  {table.teams.some(each => each.name === team && each.withdrawnFrom) && (
                    <span class="badge">Withdrawn</span>
                  )}
                </h2>
                {token && team !== null && (
                  <Button look="plain" onClick={() => setDialog(<TeamDialog team={team} onClose={close} />)}>
                    Edit <span class="unseen">{team}</span>
                  </Button>
                )}
              </header>
              {rows.length > 0 && (
                <Table
                  label={`Roster: ${title}`}
                  rows={rows}
                  heading={['Bowler', row => <Figure of={{ kind: 'bowler', bowler: row.name }}>{row.name}</Figure>]}
                  columns={[
                    ['Entering', row => row.enteringAverage],
                    ['Avg', row => row.average],
                    ['Hcp', row => row.handicap],
                    ...(token ? [edit] : []),
                  ]}
                />
              )}
              {token && (
                <QuickForm submit="Add" onSubmit={(typed, answers) => enter(team, typed, answers)}>
                  <Input name="bowler" aria-label="New bowler" placeholder="New bowler" required />
                  <Input name="average" aria-label="Entering average" placeholder="Avg" type="number" />
                </QuickForm>
              )}
            </section>
          );
        })}
      </div>
      {dialog}
    </>
  );
}

/** A form on one line, which is ready for the next entry as soon as one is stored. */
function QuickForm({ onSubmit, ...form }: Parameters<typeof AskingForm>[0]): VNode {
  const box = useRef<HTMLDivElement>(null);
  const submit = async (typed: Typed, answers: Answers): Promise<void> => {
    await onSubmit(typed, answers);
    box.current?.querySelector('form')?.reset();
    if (box.current?.contains(document.activeElement) || document.activeElement === document.body) {
      box.current?.querySelector('input')?.focus();
    }
  };
  return (
    <div ref={box} class="quick-form unprinted">
      <AskingForm {...form} onSubmit={submit} />
    </div>
  );
}
