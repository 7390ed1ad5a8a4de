import type { VNode } from 'preact';
import type { Author, Sender } from '../../domain/history.js';
import { sentBy } from '../../projections/senders.js';
import { capitalised, formatMoment } from '../ui/wording.js';

interface Props {
  readonly reason?: string;
  readonly by?: string;
  readonly sender?: Sender;
  readonly actor?: string;
  /** Who the host is, where there is a better word. */
  readonly host?: string | undefined;
  readonly at?: string;
}

/** It is isolated, so that an actor written right to left does not reorder what stands beside it. */
export function SentBy({ sender, actor, host }: Author & Pick<Props, 'host'>): VNode {
  return <bdi>{capitalised(sentBy(sender, actor, host))}</bdi>;
}

/** What someone typed, and beside it what was recorded of them. */
export function Origin({ reason, by, sender, actor, host, at }: Props): VNode {
  return (
    <p class="quiet small">
      {reason !== undefined && (
        <>
          <q>{reason}</q> · <bdi>{by}</bdi> ·{' '}
        </>
      )}
      {sender && <SentBy sender={sender} actor={actor} host={host} />}
      {sender && at && ', '}
      {at && formatMoment(at)}
    </p>
  );
}
