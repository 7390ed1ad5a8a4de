import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { usualRules } from '../../domain/league/settings.js';
import { count } from '../../projections/count.js';
import { navigate, useTitle } from '../shell/navigation.js';
import { once } from '../shell/once.js';
import { client } from '../shell/server.js';
import { operatorToken, secretaryToken } from '../shell/tokens.js';
import { Button } from '../ui/button.js';
import { Dialog } from '../ui/dialog.js';
import { Field, Form, type Answers } from '../ui/form.js';
import { Blank, Loading, Problem } from '../ui/states.js';
import { useCurrent, useLatest } from '../ui/use-latest.js';
import { leaguePath } from './league.js';
import { changedRules, RuleFields } from './office/rule-fields.js';

export function LeaguesPage(): VNode {
  const { value: leagues, error } = useLatest(() => client.leagues.list(), []);
  const [starting, setStarting] = useState(false);
  useTitle('Leagues');
  return (
    <div class="stack">
      <header class="row apart">
        <h1>Leagues</h1>
        <Button icon="plus" look="primary" onClick={() => setStarting(true)}>
          Start a league
        </Button>
      </header>
      <Problem error={error} />
      {!leagues && !error && <Loading what="the leagues" />}
      {leagues?.length === 0 && (
        <Blank icon="trophy" title="No leagues yet">
          <p>
            A league keeps teams, a schedule, averages, handicaps and points. All its figures come from its games, so a
            corrected score reaches every week after it.
          </p>
        </Blank>
      )}
      <ul class="league-list">
        {leagues?.map(({ name, teams, week, problem }) => (
          <li key={name}>
            <a class="card" href={leaguePath(name)}>
              <strong>{name}</strong>
              <span class="quiet">
                {problem ?? `${count(teams, 'team')} · ${week > 0 ? `after week ${week}` : 'not begun'}`}
              </span>
            </a>
          </li>
        ))}
      </ul>
      {starting && (
        <Dialog title="Start a league" onClose={() => setStarting(false)}>
          <NewLeague />
        </Dialog>
      )}
    </div>
  );
}

function NewLeague(): VNode {
  const known = useCurrent(operatorToken);
  const start = async (answers: Answers): Promise<void> => {
    const operator = known ?? answers.text('token');
    const settings = { name: answers.text('name') ?? '', ...changedRules(answers, usualRules) };
    const { name, stream, token } = await once(settings, commandId =>
      client.leagues.start(settings, { token: operator, commandId }),
    );
    operatorToken.next(operator ?? null);
    secretaryToken(stream).next(token);
    navigate(leaguePath(name, 'teams'));
  };
  return (
    <Form submit="Start the league" onSubmit={start} blame={{ 'access.forbidden': 'token', 'league.exists': 'name' }}>
      <Field label="Name" name="name" required autofocus placeholder="Such as Tuesday Trios 2026" />
      <RuleFields rules={usualRules} />
      {known === null && (
        <Field label="Operator’s token" name="token" required hint="The server prints it when it starts." />
      )}
    </Form>
  );
}
