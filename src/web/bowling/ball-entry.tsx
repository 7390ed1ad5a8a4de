import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Frame } from '../../domain/bowling/frame.js';
import type { HouseRules } from '../../domain/bowling/settings.js';
import { classes } from '../ui/button.js';
import { Icon } from '../ui/icon.js';
import { Segments } from '../ui/segments.js';
import { callFor, markName, padKeys, type Entry } from './offers.js';
import { PinDeck } from './pin-deck.js';

interface Props {
  /** The frame that the ball goes into. */
  readonly frame: Frame;
  /** Whose frame it is, where that can change. Pins that were marked for one bowler are not the next one's. */
  readonly bowler?: string | undefined;
  readonly rules: HouseRules;
  readonly onBall: (entry: Entry) => void;
  readonly onUndo: (() => void) | undefined;
  /** Says what Undo would take back. */
  readonly undoes?: string | undefined;
  /** What stands beside the choice of count or pins. */
  readonly children: ComponentChildren;
}

const modes = [
  ['count', 'Count'],
  ['pins', 'Pins'],
] as const;

export function BallEntry({ frame, bowler, rules, onBall, onUndo, undoes, children }: Props): VNode {
  const [mode, setMode] = useState<'count' | 'pins'>('count');
  return (
    <div class="ball-entry">
      <div class="ball-entry-head">
        {children}
        <Segments label="Enter the ball by" options={modes} value={mode} onChange={setMode} />
      </div>
      <div class={`pad by-${mode}`} role="group" aria-label="Next ball" data-once>
        {mode === 'pins' && (
          <PinDeck key={JSON.stringify([bowler, frame])} frame={frame} rules={rules} onBall={onBall} />
        )}
        {(mode === 'count' ? padKeys : (['F'] as const)).map(key => (
          <button
            key={key}
            type="button"
            class={classes('pad-key', markName(key) !== key && markName(key).toLowerCase())}
            disabled={!callFor(key, frame, rules)}
            onClick={() => onBall(key)}
          >
            <span aria-hidden={markName(key) !== key}>{key === '-' ? '–' : key}</span>
            {markName(key) !== key && <small>{markName(key)}</small>}
          </button>
        ))}
        <button type="button" class="pad-key undo" title={undoes} disabled={!onUndo} onClick={onUndo}>
          <Icon name="undo" />
          <small>Undo</small>
        </button>
      </div>
    </div>
  );
}
