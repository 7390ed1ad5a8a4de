import type { ComponentChildren, VNode } from 'preact';
import { faultInTime } from '../../io/times.js';
import { Blank } from '../ui/states.js';
import { pathAsOf } from './as-of.js';

interface Props {
  readonly problem: string;
  /** Another way on. */
  readonly children?: ComponentChildren;
}

export function NoSuchMoment({ problem, children }: Props): VNode {
  return (
    <Blank icon="alert" heading="h1" title="That moment cannot be shown">
      <p role="alert">{problem}</p>
      <div class="row">
        <a class="button primary" href={pathAsOf(undefined)}>
          Back to now
        </a>
        {children}
      </div>
    </Blank>
  );
}

export function UnreadableTime({ text }: { readonly text: string }): VNode {
  return <NoSuchMoment problem={`The time in this link ${faultInTime(text)}.`} />;
}
