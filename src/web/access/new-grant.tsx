import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Granted } from '../../client/index.js';
import { leaguePath } from '../browser/navigation.js';
import { once } from '../browser/once.js';
import { client } from '../browser/server.js';
import { Choice, Field, Form, type Answers } from '../ui/form.js';
import { useLatest } from '../ui/use-latest.js';
import { capitalised, formatMoment } from '../ui/wording.js';
import { SharedLink } from './shared-link.js';

type Role = 'member' | 'secretary' | 'operator';

const roles = [
  ['member', 'A member: reads, and starts games'],
  ['secretary', 'A secretary: runs one league'],
  ['operator', 'An operator: may do everything'],
] as const;

const lifetimes = [
  ['', 'Never'],
  ['12h', 'In 12 hours'],
  ['1d', 'In a day'],
  ['7d', 'In a week'],
  ['30d', 'In 30 days'],
  ['365d', 'In a year'],
] as const;

interface Props {
  /** Within a league, the link is a secretary's. */
  readonly league?: string | undefined;
  readonly token: string;
  readonly onMade?: () => void;
}

/** Makes a grant, and then shows its link for the only time. */
export function NewGrant({ league, token, onMade }: Props): VNode {
  const [role, setRole] = useState<Role>(league ? 'secretary' : 'member');
  const [made, setMade] = useState<Granted>();
  const leagues = useLatest(async () => (league ? [] : client.leagues.list({ token })), []).value ?? [];
  if (made) return <MadeLink grant={made} />;

  const make = async ({ text }: Answers): Promise<void> => {
    const grant = { role, label: text('label') ?? '', league: league ?? text('league'), expires: text('expires') };
    setMade(await once(grant, commandId => client.grants.create(grant, { token, commandId })));
    onMade?.();
  };
  return (
    <Form submit="Make the link" onSubmit={make}>
      <Field
        label="Whose is it?"
        name="label"
        required
        autofocus
        placeholder={league ? 'Such as Lee’s laptop' : 'Such as Front desk'}
        hint="This is recorded with whatever its holder does, where every reader sees it."
      />
      {!league && (
        <Choice
          label="Role"
          name="role"
          options={roles.filter(([each]) => each !== 'secretary' || leagues.length > 0)}
          onChange={chosen => setRole(chosen as Role)}
        />
      )}
      {!league && role === 'secretary' && (
        <Choice label="League" name="league" options={leagues.map(({ name }) => [name, name])} />
      )}
      <Choice label="Expires" name="expires" options={lifetimes} />
    </Form>
  );
}

function MadeLink({ grant: { role, label, league, token, expiresAt } }: { readonly grant: Granted }): VNode {
  return (
    <>
      <p>
        The {role}’s link for <strong>{label}</strong>. It works until{' '}
        {expiresAt ? formatMoment(expiresAt) : 'it is revoked'}.
      </p>
      <p class="notice caution">
        It is shown only now, so copy it or have it scanned. Whoever has it can use it, so give it to nobody else.
      </p>
      <SharedLink
        label={`${capitalised(role)}’s link`}
        path={`${league ? leaguePath(league) : '/'}#${role}=${token}`}
      />
    </>
  );
}
