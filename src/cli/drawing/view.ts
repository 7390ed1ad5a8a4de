import type { Dispute } from '../../domain/disputes.js';
import type { Sender } from '../../domain/history.js';
import type { GameView } from '../../projections/projection.js';
import { sentBy } from '../../projections/senders.js';
import { presenterOf } from '../kinds.js';
import { moment, wrap } from './layout.js';
import type { Style } from './style.js';

/** A game of any kind, under its heading and above its disputes. */
export function drawView(view: GameView, style: Style): string[] {
  const { columns, paint } = style;
  const heading = [view.title, view.league, `game ${view.game}`, `revision ${view.revision}`, view.status];
  return [
    ...wrap(heading.filter(Boolean).join(' · '), columns).map(line => paint('bold', line)),
    ...presenterOf(view).draw(view, style),
    ...view.disputes.flatMap(dispute => drawDispute(dispute, style)),
  ];
}

function drawDispute(entry: Dispute, { columns, paint }: Style): string[] {
  const { dispute, status, by, against, frame, claimed, reason, resolvedBy, note } = entry;
  const about = [
    `by ${by}`,
    by !== against && `against ${against}`,
    frame && `frame ${frame}`,
    claimed !== undefined && `claiming ${claimed}`,
  ];
  const lines = [
    `Dispute ${dispute}, ${status}: ${about.filter(Boolean).join(', ')}: "${reason}"${origin(entry.sender, entry.actor, entry.at)}`,
  ];
  if (status !== 'open')
    lines.push(
      `Ruling by ${resolvedBy}: "${note}"${origin(entry.resolvedSender, entry.resolvedActor, entry.resolvedAt)}`,
    );
  return lines.flatMap(line => wrap(line, columns)).map(line => paint(status === 'open' ? 'yellow' : 'dim', line));
}

function origin(sender: Sender | undefined, actor: string | undefined, at: string | undefined): string {
  return sender && at ? ` [${sentBy(sender, actor)}, ${moment(at)} UTC]` : '';
}
