import type { VNode } from 'preact';
import { client } from '../shell/server.js';
import { CopyField } from '../ui/copy-field.js';
import { QrCode } from '../ui/qr-code.js';
import { Loading } from '../ui/states.js';
import { useLatest } from '../ui/use-latest.js';

interface Props {
  readonly label: string;
  readonly path: string;
}

/** A page of this server, at the address that other people can reach. */
export function SharedLink({ label, path }: Props): VNode {
  const base = useLatest(() => client.shareUrl().catch(() => location.origin), []).value;
  if (base === undefined) return <Loading what="the link" />;

  const link = new URL(path, base);
  return (
    <div class="stack">
      <QrCode label={label} text={link.href} />
      <CopyField label={label} text={link.href} />
      {/^(localhost|127\.|\[::1\])/.test(link.hostname) && (
        <p class="quiet small">
          This address works on this computer only. To let phones and other computers in, start the server with{' '}
          <code>--lan</code>.
        </p>
      )}
    </div>
  );
}
