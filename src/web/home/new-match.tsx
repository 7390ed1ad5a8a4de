import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { waiting } from '../../domain/tetris/connections.js';
import type { RulesName } from '../../domain/tetris/rule-set.js';
import { messageOf } from '../../errors/scorebook-error.js';
import { ownName } from '../browser/tokens.js';
import { openGame } from '../game/opening.js';
import { ControlsButton } from '../tetris/controls-dialog.js';
import { seatHost } from '../tetris/seating.js';
import { FieldProblem } from '../ui/field-problems.js';
import { Field, Form, type Answers } from '../ui/form.js';
import { Segments } from '../ui/segments.js';

/** Someone who plays alone restarts often. */
const countdownMs = { alone: 2000, together: 3000 };
const minuteMs = 60_000;
const dayMinutes = 24 * 60;
const mostPlayers = 16;

interface Preset {
  readonly name: string;
  readonly about: string;
  readonly players: number;
  readonly minutes?: number;
  readonly lineGoal?: number;
  readonly garbage?: boolean;
}

const versus: Preset = {
  name: 'Versus',
  about: 'Your clears send garbage to the others. The last one standing wins.',
  players: 2,
  minutes: 5,
  garbage: true,
};

const presets: readonly Preset[] = [
  versus,
  { name: 'Sprint', about: 'Clear 40 lines as fast as you can, alone or in a race.', players: 1, lineGoal: 40 },
  { name: 'Score attack', about: 'Score as much as you can in two minutes.', players: 1, minutes: 2 },
];

const ruleNames = [
  ['guideline', 'Guideline'],
  ['classic', 'Classic'],
] as const;

const about: Readonly<Record<RulesName, string>> = {
  guideline: 'The modern game: hold, ghost, five previews, T-spins, and a pace that rises.',
  classic: 'A wide field, one preview, and the same steady pace for everyone.',
};

export function NewMatch(): VNode {
  const [preset, setPreset] = useState(versus);
  const [rules, setRules] = useState<RulesName>('guideline');
  const [isSet, setIsSet] = useState(false);

  const host = ({ text, number }: Answers): Promise<void> => {
    const [player, minutes] = [text('player'), number('minutes')];
    const invited = guestsIn(text('invited'), player);
    const players = Math.max(number('players') ?? 0, invited.length + (player ? 1 : 0));
    if (players > mostPlayers) throw new FieldProblem('invited', `A match has at most ${mostPlayers} players.`);
    return openGame(
      {
        type: 'HostMatch',
        rules,
        countdownMs: players === 1 ? countdownMs.alone : countdownMs.together,
        players,
        invited: invited.length > 0 ? invited : undefined,
        timeLimitMs: minutes ? Math.ceil(minutes * minuteMs) : undefined,
        lineGoal: number('lineGoal'),
        level: number('level'),
        firstTo: number('firstTo'),
        garbage: text('garbage') !== undefined,
        title: text('title'),
        league: text('league'),
        place: text('place'),
        pauseOnDisconnect: text('pauseOnDisconnect') !== undefined || undefined,
      },
      async game => player && seatHost(game, player),
    ).catch(blameInvited);
  };

  return (
    <Form submit="Host the match" onSubmit={host} blame={{ 'tetris.duplicate-name': 'invited' }}>
      <div class="stack tight">
        <Segments label="Mode" options={presets.map(each => [each, each.name])} value={preset} onChange={setPreset} />
        <p class="quiet small">{preset.about}</p>
      </div>
      <Field
        label="Your name"
        name="player"
        autofocus
        defaultValue={ownName.value}
        hint="Leave it empty to host without playing."
      />
      <div class="fields match-settings">
        <Count key={`${preset.name} players`} label="Players" name="players" most={mostPlayers} at={preset.players} />
        <Count
          label="First to"
          name="firstTo"
          most={99}
          empty="No set"
          onInput={event => setIsSet(event.currentTarget.value !== '')}
        />
        <Field
          key={`${preset.name} minutes`}
          label="Time limit, minutes"
          name="minutes"
          type="number"
          min={0}
          max={dayMinutes}
          step="any"
          defaultValue={preset.minutes?.toString()}
          placeholder="None"
        />
        <Count key={preset.name} label="Line goal" name="lineGoal" most={1000} at={preset.lineGoal} empty="None" />
        {rules === 'guideline' && <Count label="Starting level" name="level" most={15} at={1} />}
        <label class="check" key={`${preset.name} garbage`}>
          <input type="checkbox" name="garbage" defaultChecked={preset.garbage} /> Garbage
        </label>
      </div>
      <label class="check" key={isSet}>
        <input type="checkbox" name="pauseOnDisconnect" defaultChecked={isSet} /> Wait up to{' '}
        {waiting.forPlayerMs / 1000} seconds for a lost connection
      </label>
      <div class="stack tight">
        <Segments label="Rules" options={ruleNames} value={rules} onChange={setRules} />
        <p class="quiet small">{about[rules]}</p>
      </div>
      <Field
        label="Invite by name"
        name="invited"
        placeholder="Optional, such as Ben, Cy"
        hint="Each gets a kept seat, and a link of their own."
      />
      <div class="fields match-settings">
        <Field label="Title" name="title" placeholder="Optional" />
        <Field label="League" name="league" placeholder="Optional" />
        <Field label="Place" name="place" placeholder="Such as Main stage" />
      </div>
      <div class="row keyboard-only">
        <ControlsButton />
      </div>
    </Form>
  );
}

interface CountProps {
  readonly label: string;
  readonly name: string;
  readonly most: number;
  readonly at?: number;
  /** What an empty field means, if it may be empty. */
  readonly empty?: string;
  readonly onInput?: (event: { readonly currentTarget: HTMLInputElement }) => void;
}

function Count({ most, at, empty, ...field }: CountProps): VNode {
  return (
    <Field
      {...field}
      type="number"
      min={1}
      max={most}
      required={!empty}
      defaultValue={at?.toString()}
      placeholder={empty}
    />
  );
}

/** The host takes a seat at once, and needs no invitation. */
function guestsIn(list = '', host: string | undefined): string[] {
  return list
    .split(/[,;]/)
    .map(name => name.trim())
    .filter(name => name !== '' && name !== host);
}

/** One field fills the whole list, while a refusal names one item of it. */
function blameInvited(error: unknown): never {
  const complaint = /^HostMatch: invited\[\d+\] ([^;]+?)(?:;|\.$)/.exec(messageOf(error))?.[1];
  throw complaint ? new FieldProblem('invited', `Each name ${complaint}.`) : error;
}
