import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Grant } from '../../client/index.js';
import { linkNews } from '../browser/handover.js';
import { forget, grantIdOf, heldLinks, type HeldLink } from '../browser/links.js';
import { useTitle } from '../browser/navigation.js';
import { client } from '../browser/server.js';
import { operatorToken } from '../browser/tokens.js';
import { Button } from '../ui/button.js';
import { Dialog } from '../ui/dialog.js';
import { Blank, Loading, Problem } from '../ui/states.js';
import { useCurrent, useLatest } from '../ui/use-latest.js';
import { capitalised, formatMoment } from '../ui/wording.js';
import { Confirmed } from './confirmed.js';
import { NewGrant } from './new-grant.js';

/** The operator's page of every grant. */
export function GrantsPage(): VNode {
  const token = useCurrent(operatorToken);
  useTitle('Links');
  if (!token) {
    return (
      <Blank icon="key" heading="h1" title="This page is the operator’s">
        <p>Open the operator’s link, or give the operator’s token with the key at the top of the page.</p>
      </Blank>
    );
  }
  const revokeAll = async (): Promise<void> => {
    await client.grants.revokeAll({ token });
    giveUp(
      heldLinks.value,
      'Every link is revoked, and yours too. Start the server again to get a new operator’s link.',
    );
  };
  return (
    <div class="stack">
      <h1>Links</h1>
      <Grants token={token} />
      <div class="row">
        <Confirmed action="Revoke every link" onConfirm={revokeAll}>
          <p>
            Every operator, secretary, member, lane, scorer and player loses their link at once, in games that are being
            played too. This cannot be undone.
          </p>
          <p class="notice caution">
            This shuts you out as well. You get back in with the token that <code>scorebook serve</code> prints when it
            next starts.
          </p>
        </Confirmed>
      </div>
    </div>
  );
}

/** The grants that stand, in one league or in all, and the ways to make and end them. */
export function Grants({ league, token }: { readonly league?: string; readonly token: string }): VNode {
  const [changes, setChanges] = useState(0);
  const [making, setMaking] = useState(false);
  const { value: grants, error } = useLatest(() => client.grants.list({ league, token }), [league, token, changes]);
  const changed = (): void => setChanges(count => count + 1);
  return (
    <section class="card stack">
      <div class="row apart">
        <p class="quiet">Give each person or desk a link of their own, so that you can end one without the others.</p>
        <Button icon="plus" look="primary" onClick={() => setMaking(true)}>
          {league ? 'New secretary’s link' : 'New link'}
        </Button>
      </div>
      <Problem error={error} />
      {!grants && !error && <Loading what="the links" />}
      <ul class="grants" aria-label="Links that work">
        {grants?.map(grant => (
          <GrantRow key={grant.id} grant={grant} token={token} onRevoked={changed} />
        ))}
      </ul>
      {making && (
        <Dialog title={league ? 'New secretary’s link' : 'New link'} onClose={() => setMaking(false)}>
          <NewGrant league={league} token={token} onMade={changed} />
        </Dialog>
      )}
    </section>
  );
}

interface RowProps {
  readonly grant: Grant;
  readonly token: string;
  readonly onRevoked: () => void;
}

function GrantRow({ grant, token, onRevoked }: RowProps): VNode {
  const { id, role, label, league, createdAt, createdBy, expiresAt } = grant;
  const own = useCurrent(heldLinks).filter(link => grantIdOf(link) === id);
  const shutsOut = own.some(link => link.token === token);
  const revoke = async (): Promise<void> => {
    await client.grants.revoke(id, { token });
    if (own.length > 0) giveUp(own, `You have revoked “${label}”, and this browser has forgotten it.`);
    if (!shutsOut) onRevoked();
  };
  const particulars = [
    capitalised(role) + (league ? ` of ${league}` : ''),
    createdAt && `made ${formatMoment(createdAt)}${createdBy ? ` by “${createdBy}”` : ''}`,
    expiresAt && `works until ${formatMoment(expiresAt)}`,
  ];
  return (
    <li>
      <div>
        <strong>{label}</strong> {own.length > 0 && <span class="badge good">This browser</span>}
        <p class="quiet small">{particulars.filter(Boolean).join(' · ')}</p>
      </div>
      <Confirmed action="Revoke" what={`“${label}”`} onConfirm={revoke}>
        <p>
          It stops working at once, and so do {role === 'operator' || role === 'secretary' ? 'the lane links and ' : ''}
          the scorers’ and hosts’ links that were got with it. This cannot be undone.
        </p>
        {shutsOut && (
          <p class="notice caution">
            This is the link that you are using, so you will shut yourself out. To stay in, first make a new link and
            open it here.
          </p>
        )}
      </Confirmed>
    </li>
  );
}

function giveUp(links: readonly HeldLink[], text: string): void {
  // The weakest goes first, so that no request falls back on one that has ended too.
  for (const link of links.toReversed()) forget(link);
  linkNews.next({ text, isBad: false });
}
