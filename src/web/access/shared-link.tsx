import type { VNode } from 'preact';
import { accessMode, client, serverUrl } from '../browser/server.js';
import { CopyField } from '../ui/copy-field.js';
import { QrCode } from '../ui/qr-code.js';
import { Loading } from '../ui/states.js';
import { useLatest } from '../ui/use-latest.js';

interface Props {
  readonly label: string;
  readonly path: string;
}

/** A page of this server, at the address that other people can reach. */
export function useSharedUrl(path: string): URL | undefined {
  const base = useLatest(() => client.shareUrl().catch(() => serverUrl), []).value;
  return base === undefined ? undefined : new URL(`.${path}`, base);
}

export function SharedLink({ label, path }: Props): VNode {
  const link = useSharedUrl(path);
  if (!link) return <Loading what="the link" />;

  return (
    <div class="stack">
      <QrCode label={label} text={link.href} />
      <CopyField label={label} text={link.href} />
      {accessMode.value === 'private' && !link.hash && (
        <p class="notice caution small">
          This server is private. The link opens only in a browser that holds a member’s or an official’s link
          {path.startsWith('/games/') && ', or a scorer’s, host’s or player’s link to this series'}
          {path.startsWith('/leagues/') && ', or one of this league’s lane links'}.
        </p>
      )}
      {/^(localhost|127\.|\[::1\])/.test(link.hostname) && (
        <p class="quiet small">
          This address works on this computer only. To let phones and other computers in, start the server with{' '}
          <code>--lan</code>.
        </p>
      )}
    </div>
  );
}
