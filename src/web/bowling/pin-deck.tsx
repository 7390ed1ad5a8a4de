import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { BallCall } from '../../domain/bowling/commands.js';
import type { Frame } from '../../domain/bowling/frame.js';
import { allPins } from '../../domain/bowling/pins.js';
import type { HouseRules } from '../../domain/bowling/settings.js';
import { boxFor, markName } from './offers.js';

/** As the bowler sees them: the back row first. */
const rows = [[7, 8, 9, 10], [4, 5, 6], [2, 3], [1]];

interface Props {
  readonly frame: Frame;
  readonly rules: HouseRules;
  readonly onBall: (call: BallCall) => void;
}

export function PinDeck({ frame, rules, onBall }: Props): VNode {
  const [standing, setStanding] = useState<readonly number[]>([]);
  const toggled = (pin: number): number[] => allPins.filter(each => standing.includes(each) !== (each === pin));
  const box = boxFor(frame, { standing }, rules);
  const record = (): void => {
    onBall({ standing });
    setStanding([]);
  };

  return (
    <>
      <div class="pin-deck" role="group" aria-label="Pins left standing">
        {rows.map(pins => (
          <div key={pins[0]}>
            {pins.map(pin => (
              <button
                key={pin}
                type="button"
                aria-label={`Pin ${pin}`}
                aria-pressed={standing.includes(pin)}
                disabled={!boxFor(frame, { standing: toggled(pin) }, rules)}
                onClick={() => setStanding(toggled(pin))}
              >
                {pin}
              </button>
            ))}
          </div>
        ))}
        <small aria-hidden="true">Tap the pins left standing</small>
      </div>
      <button type="button" class="pad-key record" disabled={!box} onClick={record}>
        <small>Record</small> {box && markName(box.mark)} {box?.ball.split && <small>split</small>}
      </button>
    </>
  );
}
