import type { DisputeEvent } from '../domain/disputes.js';

export function describeDispute(event: DisputeEvent): string {
  if (event.type === 'DisputeResolved') {
    const { by, outcome, dispute, note } = event.data;
    return `${by} ${outcome === 'upheld' ? 'upholds' : 'rejects'} dispute ${dispute}: ${note}`;
  }
  const { by, dispute, against, frame, claimed, reason } = event.data;
  const where = frame === undefined ? '' : ` in frame ${frame}`;
  const claim = claimed === undefined ? '' : `, claiming ${claimed}`;
  return `${by} opens dispute ${dispute} over the score of ${against}${where}${claim}: ${reason}`;
}
