import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { LeagueTable } from '../../projections/league/view.js';
import { viewOf } from '../../projections/project.js';
import type { GameView } from '../../projections/projection.js';
import { titleFrom } from '../game/presenter.js';
import { presenterOf } from '../kinds/kinds.js';
import { weekTitle } from '../league/league.js';
import { formatMoment } from '../ui/wording.js';
import type { Filed } from './use-filed.js';

interface Props {
  readonly filed: Filed | undefined;
  /** The audit's table, if the history is a league's. */
  readonly table: LeagueTable | undefined;
}

/** What a history in a file is, and when it was recorded. A file's name says neither. */
export function FiledTitle({ filed, table }: Props): VNode | null {
  const heading = useMemo(() => filed && headingOf(filed), [filed]);
  const [title, ...particulars] = table
    ? [table.name, 'League', table.week > 0 && weekTitle(table, table.week)]
    : (heading ?? []);
  if (!title) return null;
  return (
    <div class="filed-title">
      <h2>{title}</h2>
      <p class="quiet small">{particulars.filter(Boolean).join(' · ')}</p>
    </div>
  );
}

/** The board at the end of the file's events, if it is one that a report prints. */
export function FiledBoard(filed: Filed): VNode | null {
  const view = useMemo(() => lastViewOf(filed), [filed.recording]);
  if (!view) return null;
  const { slow, Board } = presenterOf(view.kind);
  return slow ? <Board view={view} /> : null;
}

function headingOf(filed: Filed): (string | false | null)[] {
  const [first, view] = [filed.recording.first, lastViewOf(filed)];
  if (!first) return [];
  const recorded = `Recorded ${formatMoment(String(first.at))}`;
  if (!view) {
    const { title } = first.data as { readonly title?: unknown };
    return [typeof title === 'string' ? title : `Game ${first.game}`, recorded];
  }
  const presenter = presenterOf(view.kind);
  const title = titleFrom(view.title, presenter.names(view), presenter.words.untitled);
  return [title, ...presenter.particulars(view), recorded];
}

function lastViewOf({ recording, lacksRules }: Filed): GameView | undefined {
  try {
    return lacksRules || recording.last < 0 ? undefined : viewOf(recording.snapshotAt(recording.last));
  } catch {
    // The audit says what is wrong with events that give no view.
    return undefined;
  }
}
