import type { ComponentChildren, VNode } from 'preact';
import type { BowlingCommand, Signed } from '../../domain/bowling/commands.js';
import type { Answers as Choices } from '../../errors/question.js';
import { once } from '../browser/once.js';
import { client } from '../browser/server.js';
import { ownName } from '../browser/tokens.js';
import { signatureIn } from '../corrections/signed-form.js';
import { AskingForm } from '../ui/asking-form.js';
import type { Blame } from '../ui/field-problems.js';
import { Field, type Answers } from '../ui/form.js';
import { useCurrent } from '../ui/use-latest.js';
import { LeaguePreview } from './game-in-league.js';
import { asOwnChange } from './own-changes.js';
import { taps } from './tap-store.js';
import { unanswered } from './taps.js';

/** A command that says who changes the record and why, without those two. */
type Unsigned<C = BowlingCommand> = C extends Partial<Signed> ? Omit<C, keyof Signed> : never;

export interface CorrectionFormProps {
  readonly game: string;
  readonly token: string | undefined;
  /** Sends it through this league, so that no other league which shares the game is changed. */
  readonly league?: string | undefined;
  readonly submit: string;
  readonly ready?: boolean;
  /** The likely reason, to begin with. */
  readonly reason?: string | undefined;
  readonly blame?: Blame;
  readonly command: (answers: Answers) => Unsigned;
  /** Opens another game to send the command to, if the answers ask for that. */
  readonly elsewhere?: (answers: Answers) => Promise<{ readonly game: string; readonly token: string }> | undefined;
  /** Hears which game took the command. */
  readonly onDone: (game: string) => void;
  readonly children?: ComponentChildren;
}

/** A change to a game's record, with who and why. It waits for the pad's taps, which it must not overtake. */
export function CorrectionForm(props: CorrectionFormProps): VNode {
  const { game, token, league, ready = true, reason, command, elsewhere, onDone, children, ...form } = props;
  const waiting = unanswered(useCurrent(taps)).some(tap => tap.game === game);
  const send = async (answers: Answers, choices: Choices): Promise<void> => {
    const signed = signatureIn(answers);
    const given = { ...command(answers), ...signed };
    const to = (await elsewhere?.(answers)) ?? { game, token };
    await asOwnChange(to.game, () =>
      once([to.game, given, choices], async commandId => {
        const options = { token: to.token, commandId, answers: choices };
        if (league === undefined) return client.send(to.game, given, options);
        await client.leagues.correct(league, to.game, given as BowlingCommand, options);
        return client.view(to.game);
      }),
    );
    ownName.next(signed.by);
    onDone(to.game);
  };
  return (
    <AskingForm {...form} ready={ready && !waiting} onSubmit={send}>
      {children}
      <Field label="Reason" name="reason" required defaultValue={reason} />
      <Field label="Your name" name="by" required defaultValue={ownName.value} />
      <LeaguePreview game={game} token={token} command={ready ? command : undefined} />
      {waiting && <p class="notice caution small">This can be recorded once the pad’s balls are saved.</p>}
    </AskingForm>
  );
}
