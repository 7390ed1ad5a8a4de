import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { NewGrant } from '../access/new-grant.js';
import { SharedLink } from '../access/shared-link.js';
import { leaguePath } from '../browser/navigation.js';
import { accessMode } from '../browser/server.js';
import { Dialog } from '../ui/dialog.js';
import { Segments } from '../ui/segments.js';
import { formatInstant } from '../ui/wording.js';
import { useLeague } from './league.js';

const audiences = [
  [false, 'Bowlers'],
  [true, 'Secretary'],
] as const;

export function ShareLeague({ onClose }: { readonly onClose: () => void }): VNode {
  const { name, token, asOf, beside } = useLeague();
  const [secret, setSecret] = useState(false);
  return (
    <Dialog title="Share this league" onClose={onClose}>
      {token && <Segments<boolean> label="Share with" options={audiences} value={secret} onChange={setSecret} />}
      {secret && token ? (
        <>
          <p>
            A secretary can change the league and its games. Each gets a link of their own, which you can revoke under
            Links.
          </p>
          <NewGrant league={name} token={token} />
        </>
      ) : (
        <>
          <p>
            {accessMode.value === 'private' ? 'Whoever can open' : 'Anyone with'} this link can read the sheet
            {asOf === undefined ? ', which is always up to date' : ` as of ${formatInstant(asOf)}`}.
          </p>
          <SharedLink label="Link to the sheet" path={leaguePath(name, undefined, { asOf, ...beside })} />
        </>
      )}
    </Dialog>
  );
}
