import type { VNode } from 'preact';
import { usualRules } from '../../domain/league/settings.js';
import { leaguePath, navigate } from '../browser/navigation.js';
import { once } from '../browser/once.js';
import { client } from '../browser/server.js';
import { operatorToken, secretaryToken } from '../browser/tokens.js';
import { Dialog } from '../ui/dialog.js';
import { Field, Form, type Answers } from '../ui/form.js';
import { useCurrent } from '../ui/use-latest.js';
import { changedRules, RuleFields } from './rule-fields.js';

interface Props {
  /** The league whose next season it is. */
  readonly from?: string;
  readonly onClose: () => void;
}

export function NewLeagueDialog({ from, onClose }: Props): VNode {
  return (
    <Dialog title={from === undefined ? 'Start a league' : 'Start the next season'} onClose={onClose}>
      <NewLeague from={from} onClose={onClose} />
    </Dialog>
  );
}

function NewLeague({ from, onClose }: Props): VNode {
  const known = useCurrent(operatorToken);
  const start = async (answers: Answers): Promise<void> => {
    const operator = known ?? answers.text('token');
    const settings = {
      name: answers.text('name') ?? '',
      ...(from === undefined ? changedRules(answers, usualRules) : { from }),
    };
    const { name, stream, token } = await once(settings, commandId =>
      client.leagues.start(settings, { token: operator, commandId }),
    );
    operatorToken.next(operator ?? null);
    secretaryToken(stream).next(token);
    onClose();
    navigate(leaguePath(name, 'teams'));
  };
  return (
    <Form submit="Start the league" onSubmit={start} blame={{ 'access.forbidden': 'token', 'league.exists': 'name' }}>
      <Field label="Name" name="name" required autofocus placeholder="Such as Tuesday Trios 2026" />
      {from === undefined ? (
        <RuleFields rules={usualRules} />
      ) : (
        <p>
          It begins with the rules, teams and rosters of {from}, and its final averages as entering averages. You can
          change any of them before the first night.
        </p>
      )}
      {known === null && (
        <Field label="Operator’s token" name="token" required hint="The server prints it when it starts." />
      )}
    </Form>
  );
}
