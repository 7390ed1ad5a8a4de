import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from '../ui/button.js';
import { Dialog } from '../ui/dialog.js';
import { useCurrent } from '../ui/use-latest.js';
import { useWindowEvent } from '../ui/use-window-event.js';
import { defaultHandling, type Handling } from './auto-repeat.js';
import { controlNames, controls, defaultBindings, isBindable, keyName, pauseKeys, rebind } from './bindings.js';
import { restartKeys, type Control } from './bindings.js';
import { savedBindings, savedHandling } from './use-controls.js';

interface GuideProps {
  readonly hasHold: boolean;
  readonly mayPause: boolean;
  readonly mayRestart?: boolean;
}

export function KeyGuide({ hasHold, mayPause, mayRestart }: GuideProps): VNode {
  const bindings = useCurrent(savedBindings);
  return (
    <ul class="key-guide keyboard-only" aria-label="Keys">
      {controls
        .filter(control => hasHold || control !== 'hold')
        .map(control => (
          <li key={control}>
            <kbd>{keyName(bindings[control])}</kbd> {controlNames[control]}
          </li>
        ))}
      {mayPause && (
        <li>
          <kbd>{keyName(pauseKeys(bindings)[0] ?? '')}</kbd> Pause
        </li>
      )}
      {mayRestart && (
        <li>
          <kbd>{keyName(restartKeys(bindings)[0] ?? '')}</kbd> Restart
        </li>
      )}
    </ul>
  );
}

export function ControlsButton(): VNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button icon="keyboard" onClick={() => setOpen(true)}>
        Controls
      </Button>
      {open && <ControlsDialog onClose={() => setOpen(false)} />}
    </>
  );
}

function ControlsDialog({ onClose }: { readonly onClose: () => void }): VNode {
  const bindings = useCurrent(savedBindings);
  const [listening, setListening] = useState<Control>();
  const [isRefused, setRefused] = useState(false);

  useWindowEvent('keydown', event => {
    if (!listening) return;
    setRefused(!isBindable(event.code));
    if (!isBindable(event.code)) return;
    setListening(undefined);
    if (event.code === 'Tab') return;
    event.preventDefault();
    if (event.code !== 'Escape') savedBindings.next(rebind(bindings, listening, event.code));
  });
  const reset = (): void => {
    savedBindings.next(defaultBindings);
    savedHandling.next(defaultHandling);
  };

  return (
    <Dialog title="Controls" onClose={onClose}>
      <div class="bindings" aria-live="polite">
        {controls.map(control => (
          <button key={control} type="button" class="button" onClick={() => setListening(control)}>
            {controlNames[control]}
            <kbd>{listening === control ? 'Press a key' : keyName(bindings[control])}</kbd>
          </button>
        ))}
      </div>
      {isRefused && (
        <p class="notice caution" role="alert">
          That key belongs to the system, and cannot move a stone. Press another.
        </p>
      )}
      <Slider setting="delayMs" label="Delay before a held key repeats" least={40} most={400} />
      <Slider setting="repeatMs" label="Time between repeats" least={0} most={150} />
      <div class="row apart">
        <Button onClick={reset}>Back to the defaults</Button>
        <Button look="primary" onClick={onClose}>
          Done
        </Button>
      </div>
    </Dialog>
  );
}

interface SliderProps {
  readonly setting: keyof Handling;
  readonly label: string;
  readonly least: number;
  readonly most: number;
}

function Slider({ setting, label, least, most }: SliderProps): VNode {
  const handling = useCurrent(savedHandling);
  return (
    <label class="field">
      <span class="row apart small">
        {label} <strong>{handling[setting] === 0 ? 'Instant' : `${handling[setting]} ms`}</strong>
      </span>
      <input
        type="range"
        min={least}
        max={most}
        step={5}
        value={handling[setting]}
        onInput={event => savedHandling.next({ ...handling, [setting]: event.currentTarget.valueAsNumber })}
      />
    </label>
  );
}
