import type { ComponentChildren, VNode } from 'preact';
import { useContext } from 'preact/hooks';
import type { CountedLine } from '../../projections/league/view.js';
import { address, amendAddress } from '../browser/navigation.js';
import { classes } from '../ui/button.js';
import { League } from './league.js';

/** A figure that can be opened. */
export type Subject =
  | { readonly kind: 'team'; readonly team: string }
  | { readonly kind: 'bowler'; readonly bowler: string; readonly week?: number }
  /** `number` is a game of the night, or null for the series. */
  | { readonly kind: 'match'; readonly week: number; readonly team: string; readonly number?: number | null }
  | ({ readonly kind: 'line' } & Pick<CountedLine, 'game' | 'line' | 'week' | 'bowler'>);

/** What has been opened, each from the one before. It is kept in the address, so Back from a replay returns to it. */
export function trailIn({ searchParams }: URL): Subject[] {
  try {
    return searchParams.getAll('show').map(text => ({ ...JSON.parse(text) }) as Subject);
  } catch {
    return [];
  }
}

export function showTrail(trail: readonly Subject[]): void {
  const url = new URL(address.value);
  url.searchParams.delete('show');
  for (const subject of trail) url.searchParams.append('show', JSON.stringify(subject));
  amendAddress(url.pathname + url.search);
}

function lineSubject({ game, line, week, bowler }: CountedLine): Subject {
  return { kind: 'line', game, line, week, bowler };
}

interface Props {
  readonly of: Subject;
  /** What the figure is, where its own text does not say. */
  readonly label?: string;
  readonly look?: string | false;
  readonly children: ComponentChildren;
}

/** A figure or a name that opens onto its explanation. */
export function Figure({ of, label, look, children }: Props): VNode {
  if (useContext(League)?.isFiled) return <span class={classes('figure filed', look)}>{children}</span>;
  return (
    <button
      type="button"
      class={classes('figure', look)}
      aria-label={label}
      aria-haspopup="dialog"
      onClick={() => showTrail([...trailIn(address.value), of].slice(-8))}
    >
      {children}
    </button>
  );
}

/** A score as sheets write it: `a124` for someone absent, and `v120` for a vacancy. */
export function LineScore({ line }: { readonly line: CountedLine }): VNode {
  const { kind, score, finished, number, week } = line;
  const text = `${kind === 'absent' ? 'a' : kind === 'vacant' ? 'v' : ''}${score}`;
  return (
    <Figure
      of={lineSubject(line)}
      label={`${text}: ${line.bowler ?? line.line}, game ${number} of week ${week}`}
      look={(kind !== 'bowled' || !finished) && 'unsettled'}
    >
      {text}
    </Figure>
  );
}
