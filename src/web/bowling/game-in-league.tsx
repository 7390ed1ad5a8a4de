import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { BowlingCommand } from '../../domain/bowling/commands.js';
import type { BowlingView } from '../../projections/bowling/view.js';
import { leaguePath } from '../browser/navigation.js';
import { client } from '../browser/server.js';
import { operatorToken } from '../browser/tokens.js';
import { Preview, type Changed } from '../corrections/changes.js';
import { unsigned } from '../corrections/signed-form.js';
import { answersOf, type Answers } from '../ui/form.js';
import { useLatest } from '../ui/use-latest.js';

export function useLeagueOf(game: string): { readonly name: string; readonly week: number } | undefined {
  return useLatest(() => client.leagues.leagueOf(game), [game]).value;
}

/** On a game's own page, the way to the league that has taken it. */
export function CountsIn({ game }: { readonly game: string }): VNode | null {
  const league = useLeagueOf(game);
  if (!league) return null;
  const { name, week } = league;
  return (
    <p class="quiet small">
      This game counts in{' '}
      <a href={leaguePath(name, undefined, { week })}>
        week {week} of {name}
      </a>
      .
    </p>
  );
}

interface NextProps {
  readonly view: BowlingView;
  /** The way on from a game that counts in no league. */
  readonly children: ComponentChildren;
}

/** A game that merely followed this one would not count, so a league's night goes on from its match. */
export function NextInLeague({ view, children }: NextProps): VNode {
  const league = useLeagueOf(view.game);
  const team = view.bowlers.find(({ teamName }) => teamName)?.teamName;
  if (!league || !team) return <>{children}</>;
  return (
    <a class="button primary" href={leaguePath(league.name, 'lanes', { week: league.week, team })}>
      Go to the match
    </a>
  );
}

interface Props {
  readonly game: string;
  readonly token: string | undefined;
  /** The form's command without who and why, or nothing while the form is not ready. */
  readonly command: ((answers: Answers) => object) | undefined;
}

/** Within a game's form: what its command would do to the league in which the game counts, if there is one. */
export function LeaguePreview({ game, token, command }: Props): VNode | null {
  const league = useLeagueOf(game);
  const box = useRef<HTMLDivElement>(null);
  const [answers, setAnswers] = useState<Answers>();
  useLayoutEffect(() => {
    const form = box.current?.closest('form');
    if (!form) return undefined;
    const read = (): void => setAnswers(answersOf(form));
    read();
    form.addEventListener('input', read);
    return () => form.removeEventListener('input', read);
  }, [league]);
  if (!league) return null;
  const proposal = answers && command && ({ ...command(answers), ...unsigned } as BowlingCommand);
  // The form sends straight to the game. To the league that is an act of the game's host, whoever holds the form.
  const rehearse = async (given: BowlingCommand): Promise<Changed> => {
    const host = token === operatorToken.value ? await client.leagues.token(league.name, { game }, { token }) : token;
    return client.leagues.correct(league.name, game, given, { token: host, dryRun: true });
  };
  return (
    <div ref={box} class="league-preview" role="region" aria-label={`In ${league.name}`} tabIndex={0}>
      <Preview
        of={proposal}
        rehearse={rehearse}
        otherwise={`What this changes in ${league.name} shows here once it is complete.`}
      />
    </div>
  );
}
