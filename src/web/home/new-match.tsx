import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { RulesName } from '../../domain/tetris/rule-set.js';
import { openGame } from '../game/opening.js';
import { ownName } from '../shell/tokens.js';
import { takeSeat } from '../tetris/seating.js';
import { Field, Form, type Answers } from '../ui/form.js';
import { Segments } from '../ui/segments.js';

const countdownMs = 3000;
const minuteMs = 60_000;

const ruleNames = [
  ['guideline', 'Guideline'],
  ['classic', 'Classic'],
] as const;

const about: Readonly<Record<RulesName, string>> = {
  guideline: 'The modern game: hold, ghost, five previews, T-spins, and a pace that rises.',
  classic: 'A wide field, one preview, and the same steady pace for everyone.',
};

export function NewMatch(): VNode {
  const [rules, setRules] = useState<RulesName>('guideline');

  const host = ({ text, number }: Answers): Promise<void> => {
    const [player, minutes] = [text('player'), number('minutes')];
    return openGame(
      {
        type: 'HostMatch',
        rules,
        countdownMs,
        players: number('players') ?? 0,
        timeLimitMs: minutes ? Math.ceil(minutes * minuteMs) : undefined,
        garbage: text('garbage') !== undefined,
        title: text('title'),
        league: text('league'),
      },
      async game => player && takeSeat(game, player),
    );
  };

  return (
    <Form submit="Host the match" onSubmit={host}>
      <div class="stack tight">
        <Segments label="Rules" options={ruleNames} value={rules} onChange={setRules} />
        <p class="quiet small">{about[rules]}</p>
      </div>
      <Field
        label="Your name"
        name="player"
        autofocus
        defaultValue={ownName.value}
        hint="Leave it empty to host without playing."
      />
      <div class="fields">
        <Field label="Players" name="players" type="number" required min={1} max={16} defaultValue="2" />
        <Field
          label="Time limit, minutes"
          name="minutes"
          type="number"
          min={0}
          step="any"
          defaultValue="5"
          placeholder="None"
        />
        <Field label="Title" name="title" placeholder="Optional" />
        <Field label="League" name="league" placeholder="Optional" />
      </div>
      <label class="check">
        <input type="checkbox" name="garbage" /> Garbage: clears attack opponents
      </label>
    </Form>
  );
}
